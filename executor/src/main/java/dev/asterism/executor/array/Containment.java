package dev.asterism.executor.array;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.kernel.LastCompiled;
import dev.asterism.executor.kernel.ValueSet;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Whether all the elements of the first argument, or any, are among those of the second. A NULL is never found. */
public final class Containment implements Kernel {
    /** Up to this many pairs of elements are compared one by one; past it, one array is hashed. */
    private static final int MOST_PAIRS = 1024;

    private final ArrayType type;
    private final boolean all;
    private final LastCompiled<FlatVector, ValueSet> constants;

    public Containment(ArrayType type, boolean all) {
        this.type = type;
        this.all = all;
        constants = new LastCompiled<>(array -> setOf(ArrayColumn.of(type, array), 0));
    }

    @Override
    public FlatVector apply(Arguments written) {
        Arguments arguments = !all && written.isConstant(0) ? written.swapped() : written;
        ArrayColumn wanted = ArrayColumn.of(type, arguments.vector(0));
        long[] verdicts = new long[arguments.size()];
        if (arguments.isConstant(1)) {
            long[] found = constants.get(arguments.vector(1)).contains(wanted.elements());
            Arrays.setAll(verdicts, row -> verdict(wanted, row, at -> found[at] != 0));
        } else {
            ArrayColumn among = ArrayColumn.of(type, arguments.vector(1));
            FlatVector wantedKeys = KeyForm.of(type.element()).keys(wanted.elements());
            FlatVector keys = KeyForm.of(type.element()).keys(among.elements());
            Arrays.setAll(verdicts, row -> {
                int slot = row & arguments.mask(0);
                if ((long) wanted.length(slot) * among.length(row) <= MOST_PAIRS) {
                    return verdict(wanted, slot, at -> has(keys, among.start(row), among.end(row), wantedKeys, at));
                }
                int[] own = Rows.range(wanted.start(slot), wanted.length(slot));
                long[] found = setOf(among, row).contains(wanted.elements().gather(own, own.length));
                return verdict(wanted, slot, at -> found[at - wanted.start(slot)] != 0);
            });
        }
        return new LongVector(verdicts, verdicts.length, arguments.nulls());
    }

    private long verdict(ArrayColumn wanted, int slot, IntPredicate isFound) {
        for (int at = wanted.start(slot); at < wanted.end(slot); at++) {
            if ((!wanted.elements().isNull(at) && isFound.test(at)) != all) {
                return all ? 0 : 1;
            }
        }
        return all ? 1 : 0;
    }

    private static boolean has(FlatVector keys, int from, int to, FlatVector wanted, int element) {
        for (int at = from; at < to; at++) {
            if (!keys.isNull(at) && keys.compare(at, wanted, element) == 0) {
                return true;
            }
        }
        return false;
    }

    private ValueSet setOf(ArrayColumn arrays, int row) {
        int[] present = IntStream.range(arrays.start(row), arrays.end(row))
                .filter(at -> !arrays.elements().isNull(at))
                .toArray();
        return new ValueSet(type.element(), arrays.elements().gather(present, present.length));
    }
}
