package dev.asterism.executor.array;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;

/**
 * {@code ANY} or {@code ALL} of a test between a value and each element of an array. Each round tests one element of
 * every row that is still open, so the test runs over whole vectors, and a constant array gives it a constant.
 */
public final class Quantifier implements Kernel {
    /** Writes the pairs that settle their row, in order, and returns how many. A pair with a NULL never does. */
    public interface Test {
        int select(Arguments pairs, int[] out);
    }

    private final Binding binding;
    private final Test test;
    private final boolean all;

    public Quantifier(Binding binding, Test test, boolean all) {
        this.binding = binding;
        this.test = test;
        this.all = all;
    }

    /** The quantifier for a strict function that gives a truth value. */
    public static Quantifier of(Binding binding, Kernel condition, boolean all) {
        Test settling = (pairs, out) -> {
            long[] truths = ((LongVector) condition.apply(pairs)).values();
            int count = 0;
            for (int pair = 0; pair < pairs.size(); pair++) {
                if (!pairs.anyNull(pair) && (truths[pair] != 0) != all) {
                    out[count++] = pair;
                }
            }
            return count;
        };
        return new Quantifier(binding, settling, all);
    }

    @Override
    public FlatVector apply(Arguments arguments) {
        int size = arguments.size();
        ArrayColumn arrays = ArrayColumn.of((ArrayType) binding.parameter(1), arguments.vector(1));
        int mask = arguments.mask(1);
        boolean[] settled = new boolean[size];
        boolean[] unknown = new boolean[size];
        int[] open = Rows.range(0, size);
        int[] elements = new int[size];
        int[] settling = new int[size];
        for (int round = 0, count = size; count > 0; round++) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = open[i];
                if (!settled[row] && round < arrays.length(row & mask)) {
                    elements[kept] = arrays.start(row & mask) + round;
                    open[kept++] = row;
                }
            }
            count = kept;
            if (count > 0) {
                binding.context().checkCancelled().run();
                Arguments pairs = Arguments.of(
                        count,
                        pick(arguments.vector(0), arguments.isConstant(0), open, count),
                        arguments.isConstant(1)
                                ? new ConstantVector(arrays.elements().gather(elements, 1), count)
                                : arrays.elements().gather(elements, count));
                for (int i = test.select(pairs, settling) - 1; i >= 0; i--) {
                    settled[open[settling[i]]] = true;
                }
                for (int pair = 0; pairs.nulls() != null && pair < count; pair++) {
                    unknown[open[pair]] |= pairs.anyNull(pair);
                }
            }
        }
        VectorBuilder out = new VectorBuilder(Layout.LONG, size);
        for (int row = 0; row < size; row++) {
            if (!settled[row] && (unknown[row] || arrays.isNull(row & mask))) {
                out.appendNull();
            } else {
                out.appendLong(settled[row] != all ? 1 : 0);
            }
        }
        return out.build();
    }

    private static Vector pick(FlatVector values, boolean constant, int[] rows, int count) {
        return constant ? new ConstantVector(values, count) : values.gather(rows, count);
    }
}
