package dev.asterism.engine.system;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a list of rows, each of boxed values, as batches. */
public final class BoxedRows implements BatchReader {
    private final List<DataType> types;
    private final List<List<@Nullable Object>> rows;
    private final int batchRows;
    private int position;

    public BoxedRows(List<DataType> types, List<List<@Nullable Object>> rows, int batchRows) {
        this.types = types;
        this.rows = rows;
        this.batchRows = batchRows;
    }

    /** A row. An {@code Integer} stands for the {@code Long} of its value. */
    public static List<@Nullable Object> row(@Nullable Object... values) {
        List<@Nullable Object> row = new ArrayList<>();
        for (Object value : values) {
            row.add(value instanceof Integer number ? Long.valueOf(number.longValue()) : value);
        }
        return row;
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(batchRows, rows.size() - position);
        if (count == 0) {
            return null;
        }
        List<FlatVector> columns = new ArrayList<>();
        for (int channel = 0; channel < types.size(); channel++) {
            VectorBuilder column = new VectorBuilder(types.get(channel).layout(), count);
            for (List<@Nullable Object> row : rows.subList(position, position + count)) {
                Values.append(types.get(channel), row.get(channel), column);
            }
            columns.add(column.build());
        }
        position += count;
        return Batch.of(count, columns);
    }

    @Override
    public void close() {}
}
