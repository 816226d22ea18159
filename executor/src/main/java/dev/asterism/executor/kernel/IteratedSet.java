package dev.asterism.executor.kernel;

import dev.asterism.executor.scalar.text.TextLimit;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loop that rare set-returning functions share. Like {@link RowKernel}, it boxes each value. */
public final class IteratedSet implements SetKernel {
    /** The set of one row of arguments. */
    public interface Body {
        /** Each row has a value for every column, in a form that {@link RowKernel.Body} may give. */
        Iterator<? extends List<? extends @Nullable Object>> apply(Row row);
    }

    private final Binding binding;
    private final List<DataType> types;
    private final Body body;
    private Iterator<? extends List<? extends @Nullable Object>> rest = Collections.emptyIterator();

    public IteratedSet(Binding binding, List<DataType> types, Body body) {
        this.binding = binding;
        this.types = types;
        this.body = body;
    }

    @Override
    public void start(Arguments arguments, int row) {
        binding.context().checkCancelled().run();
        Row reader = new Row(binding, arguments);
        reader.moveTo(row);
        rest = body.apply(reader);
    }

    @Override
    public int append(int room, VectorBuilder[] columns) {
        int count = 0;
        for (; count < room && rest.hasNext(); count++) {
            List<? extends @Nullable Object> values = rest.next();
            for (int column = 0; column < columns.length; column++) {
                RowKernel.append(values.get(column), types.get(column), columns[column]);
                TextLimit.checkBatch(columns[column].retainedBytes());
            }
        }
        return count;
    }
}
