package dev.asterism.executor.kernel;

import dev.asterism.executor.scalar.text.Needle;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function of a text and a pattern that is false, or 0, where the text lacks the pattern's needle. If the pattern is the same
 * for all rows, only the texts that have the needle are matched.
 */
public final class NeedleKernel implements Kernel {
    /** Fewer rows are matched at once. */
    private static final int FEWEST_ROWS = 4;

    /** So many batches are matched at once after one in which most texts had the needle. */
    private static final int PAUSE = 15;

    private final Binding binding;
    private final Function<Row, @Nullable Needle> needles;
    private final Kernel matching;
    private int paused;

    /**
     * A kernel for one thread.
     *
     * @param needles gives the needle for the row at hand, if its pattern has one
     * @param matching computes the function for any rows
     */
    public NeedleKernel(Binding binding, Function<Row, @Nullable Needle> needles, Kernel matching) {
        this.binding = binding;
        this.needles = needles;
        this.matching = matching;
    }

    @Override
    public FlatVector apply(Arguments arguments) {
        int size = arguments.size();
        paused = Math.max(0, paused - 1);
        Needle needle = paused == 0 && suits(arguments) ? needles.apply(new Row(binding, arguments)) : null;
        if (needle == null) {
            return matching.apply(arguments);
        }
        int[] rows = new int[size];
        int count = needle.select(arguments.bytes(0), rows);
        if (count > size / 2) {
            paused = PAUSE + 1;
            return matching.apply(arguments);
        }
        long[] results = new long[size];
        if (count > 0) {
            long[] matched = ((LongVector) matching.apply(someRows(arguments, rows, count))).values();
            for (int i = 0; i < count; i++) {
                results[rows[i]] = matched[i];
            }
        }
        return new LongVector(results, size, arguments.nulls());
    }

    /** A pattern is not compiled, and so cannot fail, where every text is NULL. */
    private static boolean suits(Arguments arguments) {
        boolean suits = arguments.size() >= FEWEST_ROWS && Bitmaps.count(arguments.nulls()) < arguments.size();
        for (int argument = 1; argument < arguments.count(); argument++) {
            suits &= arguments.isConstant(argument);
        }
        return suits;
    }

    private static Arguments someRows(Arguments arguments, int[] rows, int count) {
        Vector[] operands = new Vector[arguments.count()];
        operands[0] = arguments.vector(0).gather(rows, count);
        for (int argument = 1; argument < operands.length; argument++) {
            operands[argument] = new ConstantVector(arguments.vector(argument), count);
        }
        return Arguments.of(count, operands);
    }
}
