package dev.asterism.executor.kernel;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.WideVector;
import org.jspecify.annotations.Nullable;

/** The flat vectors that a kernel works on. A constant has a single slot, which stands for every row. */
public final class Arguments {
    private final FlatVector[] vectors;
    private final boolean[] constant;
    private final int size;
    private final long @Nullable [] nulls;

    private Arguments(FlatVector[] vectors, boolean[] constant, int size, long @Nullable [] nulls) {
        this.vectors = vectors;
        this.constant = constant;
        this.size = size;
        this.nulls = nulls;
    }

    /** Vectors of {@code size} rows. A lone argument is always flat, and so is the first when all are constants. */
    public static Arguments of(int size, Vector... operands) {
        FlatVector[] vectors = new FlatVector[operands.length];
        boolean[] constant = new boolean[operands.length];
        long[] nulls = null;
        boolean anyFlat = false;
        for (int i = operands.length - 1; i >= 0; i--) {
            if (operands[i] instanceof ConstantVector repeated && !repeated.mayHaveNulls() && (i > 0 || anyFlat)) {
                vectors[i] = repeated.value();
                constant[i] = true;
            } else {
                vectors[i] = operands[i].flatten();
                nulls = Bitmaps.or(nulls, vectors[i].nulls(), size);
                anyFlat = true;
            }
        }
        return new Arguments(vectors, constant, size, nulls);
    }

    public int size() {
        return size;
    }

    public int count() {
        return vectors.length;
    }

    /** The rows in which any argument is NULL. */
    public long @Nullable [] nulls() {
        return nulls;
    }

    public boolean anyNull(int row) {
        return nulls != null && Bitmaps.get(nulls, row);
    }

    public boolean isConstant(int argument) {
        return constant[argument];
    }

    /** An argument's slot for a row is {@code row & mask}. */
    public int mask(int argument) {
        return constant[argument] ? 0 : -1;
    }

    public FlatVector vector(int argument) {
        return vectors[argument];
    }

    /** The values of a long vector, or the low halves of a wide one. */
    public long[] longs(int argument) {
        return vectors[argument] instanceof WideVector wide ? wide.lows() : ((LongVector) vectors[argument]).values();
    }

    public long longAt(int argument, int row) {
        return longs(argument)[row & mask(argument)];
    }

    /** The high halves; null when {@link #longs} is all there is. */
    public long @Nullable [] highs(int argument) {
        return vectors[argument] instanceof WideVector wide ? wide.highs() : null;
    }

    /** Whether no argument has high halves. */
    public boolean fitLongs() {
        for (int argument = 0; argument < vectors.length; argument++) {
            if (highs(argument) != null) {
                return false;
            }
        }
        return true;
    }

    public double[] doubles(int argument) {
        return ((DoubleVector) vectors[argument]).values();
    }

    public BytesVector bytes(int argument) {
        return (BytesVector) vectors[argument];
    }

    /** One argument alone, as a kernel of one argument takes it. */
    public Arguments only(int argument) {
        return constant[argument] ? of(1, vectors[argument]) : of(size, vectors[argument]);
    }

    /** These arguments with one of them passed through a kernel that makes no new NULLs. */
    public Arguments map(int argument, Kernel kernel) {
        FlatVector[] mapped = vectors.clone();
        mapped[argument] = kernel.apply(only(argument));
        return new Arguments(mapped, constant, size, nulls);
    }

    /** Two arguments in the other order. */
    public Arguments swapped() {
        return new Arguments(
                new FlatVector[] {vectors[1], vectors[0]}, new boolean[] {constant[1], constant[0]}, size, nulls);
    }
}
