package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.Relation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/** Functions that return one of their arguments, which all have the result's type. */
public final class ChoiceKernels {
    private ChoiceKernels() {}

    /** {@code GREATEST} for a direction of 1, {@code LEAST} for -1. Both pass over NULLs. */
    public static Kernel extreme(DataType type, int direction) {
        return arguments -> {
            FlatVector[] keys = new FlatVector[arguments.count()];
            Arrays.setAll(keys, argument -> KeyForm.of(type).keys(arguments.vector(argument)));
            VectorBuilder out = new VectorBuilder(type.layout(), arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                int best = 0;
                int bestSlot = row & arguments.mask(0);
                for (int other = 1; other < keys.length; other++) {
                    int slot = row & arguments.mask(other);
                    if (!keys[other].isNull(slot)
                            && (keys[best].isNull(bestSlot)
                                    || Integer.signum(keys[other].compare(slot, keys[best], bestSlot)) == direction)) {
                        best = other;
                        bestSlot = slot;
                    }
                }
                out.append(arguments.vector(best), bestSlot);
            }
            return out.build();
        };
    }

    public static Kernel nullIf(DataType type) {
        Comparer comparer = new Comparer(type, type);
        return arguments -> {
            int size = arguments.size();
            int[] equal = new int[size];
            int count = comparer.select(Relation.EQUAL, arguments, equal);
            FlatVector first = arguments.isConstant(0)
                    ? new ConstantVector(arguments.vector(0), size).flatten()
                    : arguments.vector(0);
            long[] nulls = Bitmaps.allocate(size);
            for (int i = 0; i < count; i++) {
                Bitmaps.set(nulls, equal[i]);
            }
            return count == 0 ? first : first.withNulls(Bitmaps.or(first.nulls(), nulls, size));
        };
    }
}
