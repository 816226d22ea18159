package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.kernel.ValueSet;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks values up in the set of an {@code IN} list, which is built when the first row comes. */
final class InEvaluator implements Evaluator {
    private final Evaluator value;
    private final DataType type;
    private final List<Expression> candidates;
    private final Function<Expression, @Nullable Object> constants;
    private @Nullable ValueSet set;
    private boolean hasNull;

    InEvaluator(
            Evaluator value,
            DataType type,
            List<Expression> candidates,
            Function<Expression, @Nullable Object> constants) {
        this.value = value;
        this.type = type;
        this.candidates = candidates;
        this.constants = constants;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.rowCount();
        if (size == 0) {
            return ConstantVector.ofNull(Layout.LONG, 0);
        }
        if (set == null) {
            set = buildSet();
        }
        FlatVector values = value.evaluate(batch).flatten();
        long[] found = set.contains(values);
        long[] unknown = null;
        for (int row = 0; hasNull && row < size; row++) {
            if (found[row] == 0) {
                unknown = unknown == null ? Bitmaps.allocate(size) : unknown;
                Bitmaps.set(unknown, row);
            }
        }
        return new LongVector(found, size, Bitmaps.or(values.nulls(), unknown, size));
    }

    private ValueSet buildSet() {
        VectorBuilder members = new VectorBuilder(type.layout(), candidates.size());
        for (Expression candidate : candidates) {
            Object member =
                    candidate instanceof Expression.Literal literal ? literal.value() : constants.apply(candidate);
            if (member == null) {
                hasNull = true;
            } else if (type.kind().isExactAtAnyScale()) {
                appendExact(member, members);
            } else {
                Values.append(type, member, members);
            }
        }
        return new ValueSet(type, members.build());
    }

    /** Leaves out a number that no value of the type can equal. */
    private void appendExact(Object member, VectorBuilder members) {
        Object held = Values.exactly(member, type);
        if (held != null) {
            Values.append(type, held, members);
        }
    }
}
