package dev.asterism.executor.array;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.BatchGrowth;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.scalar.text.TextLimit;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.ElementCodec;
import dev.asterism.storage.vector.ElementWriter;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Measures, cuts and builds arrays without unpacking them. */
public final class ArrayKernels {
    /** Writes one row's array, and returns false if it is NULL instead. */
    interface Writing {
        boolean write(int row, ElementWriter array);
    }

    private ArrayKernels() {}

    /** The loop of the functions that give an array. */
    static FlatVector build(Binding binding, int size, Writing writing) {
        VectorBuilder out = new VectorBuilder(Layout.BYTES, size);
        ElementWriter array = new ElementWriter();
        BatchGrowth growth = new BatchGrowth(binding.context(), out);
        for (int row = 0; row < size; row++) {
            if (writing.write(row, array)) {
                TextLimit.checkValue(array.length());
                array.finish(out);
            } else {
                out.appendNull();
            }
            growth.afterRow(row, size);
        }
        return out.build();
    }

    /** {@code ARRAY[...]}. */
    public static Kernel of(Binding binding) {
        ElementCodec codec = ElementCodec.of(binding.parameter(0));
        return arguments -> build(binding, arguments.size(), (row, array) -> {
            for (int i = 0; i < arguments.count(); i++) {
                array.add(codec, arguments.vector(i), row & arguments.mask(i));
            }
            return true;
        });
    }

    public static FlatVector cardinality(Binding binding, Arguments arguments) {
        Packed arrays = new Packed(binding, arguments, 0);
        long[] counts = new long[arguments.size()];
        Arrays.setAll(counts, arrays::count);
        return new LongVector(counts, counts.length, arguments.nulls());
    }

    /** The length or the lower bound in some dimension, which is NULL but for the first of an array with elements. */
    public static Kernel inDimension(Binding binding, boolean length) {
        return arguments -> {
            Packed arrays = new Packed(binding, arguments, 0);
            VectorBuilder out = new VectorBuilder(Layout.LONG, arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                if (arguments.anyNull(row)
                        || arrays.start(row) == arrays.end(row)
                        || (arguments.count() > 1 && arguments.longAt(1, row) != 1)) {
                    out.appendNull();
                } else {
                    out.appendLong(length ? arrays.count(row) : 1);
                }
            }
            return out.build();
        };
    }

    public static FlatVector element(Binding binding, Arguments arguments) {
        Packed arrays = new Packed(binding, arguments, 0);
        VectorBuilder out = new VectorBuilder(binding.result().layout(), arguments.size());
        for (int row = 0; row < arguments.size(); row++) {
            long index = arguments.longAt(1, row);
            int end = arrays.end(row);
            int at = arguments.anyNull(row) || index < 1 ? end : arrays.after(row, index - 1);
            if (at == end) {
                out.appendNull();
            } else {
                arrays.codec.read(arrays.data, at, end, 1, out);
            }
        }
        return out.build();
    }

    /** Without a last index, the slice reaches the end. */
    public static FlatVector slice(Binding binding, Arguments arguments) {
        Packed arrays = new Packed(binding, arguments, 0);
        return build(binding, arguments.size(), (row, array) -> {
            if (arguments.anyNull(row)) {
                return false;
            }
            int from = arrays.after(row, Math.max(1, arguments.longAt(1, row)) - 1);
            int to = arguments.count() > 2 ? arrays.after(row, arguments.longAt(2, row)) : arrays.end(row);
            array.addPacked(arrays.data, from, Math.max(from, to));
            return true;
        });
    }

    public static FlatVector trim(Binding binding, Arguments arguments) {
        Packed arrays = new Packed(binding, arguments, 0);
        return build(binding, arguments.size(), (row, array) -> {
            if (arguments.anyNull(row)) {
                return false;
            }
            long dropped = arguments.longAt(1, row);
            int count = arrays.count(row);
            if (dropped < 0 || dropped > count) {
                throw subscriptError("cannot trim %d elements from an array of %d".formatted(dropped, count));
            }
            array.addPacked(arrays.data, arrays.start(row), arrays.after(row, count - dropped));
            return true;
        });
    }

    /** Joins arrays and single elements. An array that is NULL counts as empty, unless both are. */
    public static FlatVector concatenate(Binding binding, Arguments arguments) {
        ElementCodec codec = ElementCodec.of(ArrayType.elementOf(binding.result()));
        @Nullable Packed[] arrays = new Packed[2];
        Arrays.setAll(
                arrays, i -> binding.parameter(i) instanceof ArrayType ? new Packed(binding, arguments, i) : null);
        return build(binding, arguments.size(), (row, array) -> {
            boolean present = false;
            for (int i = 0; i < arrays.length; i++) {
                Packed part = arrays[i];
                if (part == null) {
                    array.add(codec, arguments.vector(i), row & arguments.mask(i));
                } else {
                    array.addPacked(part.data, part.start(row), part.end(row));
                }
                present |= part == null || !part.isNull(row);
            }
            return present;
        });
    }

    /** {@code array_fill(value, ARRAY[length])}. */
    public static FlatVector fill(Binding binding, Arguments arguments) {
        ElementCodec codec = ElementCodec.of(binding.parameter(0));
        ArrayColumn lengths = ArrayColumn.of((ArrayType) binding.parameter(1), arguments.vector(1));
        return build(binding, arguments.size(), (row, array) -> {
            int slot = row & arguments.mask(1);
            if (lengths.length(slot) > 1) {
                throw ArrayType.severalDimensions();
            }
            boolean given = lengths.length(slot) == 1;
            if (lengths.isNull(slot) || (given && lengths.elements().isNull(lengths.start(slot)))) {
                throw new AsterismException(SqlState.NULL_VALUE_NOT_ALLOWED, "the length of an array cannot be NULL");
            }
            long length = given ? ((LongVector) lengths.elements()).values()[lengths.start(slot)] : 0;
            if (length < 0) {
                throw new AsterismException(SqlState.LIMIT_EXCEEDED, "the length of an array cannot be negative");
            }
            for (long i = 0; i < length; i++) {
                array.add(codec, arguments.vector(0), row & arguments.mask(0));
                TextLimit.checkValue(array.length());
            }
            return true;
        });
    }

    /** What {@code SET a[first:last] = values} stores, from {@code (a, values, first [, last])}. NULLs fill a gap. */
    public static FlatVector assignSlice(Binding binding, Arguments arguments) {
        return assign(binding, arguments, 3);
    }

    /** The same for a slice of one element, from {@code (a, ARRAY[value], index)}. */
    public static FlatVector assignElement(Binding binding, Arguments arguments) {
        return assign(binding, arguments, 2);
    }

    private static FlatVector assign(Binding binding, Arguments arguments, int lastArgument) {
        Packed arrays = new Packed(binding, arguments, 0);
        Packed values = new Packed(binding, arguments, 1);
        return build(binding, arguments.size(), (row, array) -> {
            for (int i = 2; i < arguments.count(); i++) {
                if (arguments.vector(i).isNull(row & arguments.mask(i))) {
                    throw new AsterismException(
                            SqlState.NULL_VALUE_NOT_ALLOWED, "a subscript that is assigned to cannot be NULL");
                }
            }
            if (values.isNull(row)) {
                array.addPacked(arrays.data, arrays.start(row), arrays.end(row));
                return !arrays.isNull(row);
            }
            int count = arrays.count(row);
            long first = arguments.longAt(2, row);
            long last = arguments.count() > lastArgument ? arguments.longAt(lastArgument, row) : count;
            checkAssigned(first, last, count, values.count(row));
            array.addPacked(arrays.data, arrays.start(row), arrays.after(row, first - 1));
            for (long gap = count + 1L; gap < first; gap++) {
                array.addNull(arrays.codec);
                TextLimit.checkValue(array.length());
            }
            array.addPacked(values.data, values.start(row), values.after(row, last - first + 1));
            array.addPacked(arrays.data, arrays.after(row, last), arrays.end(row));
            return true;
        });
    }

    private static void checkAssigned(long first, long last, int count, int given) {
        if (last < first) {
            throw subscriptError("a slice that is assigned to cannot end before it starts");
        }
        if (first < 1 || (count == 0 && first > 1)) {
            throw ArrayType.otherLowerBound();
        }
        if (given <= last - first) {
            throw subscriptError("a slice of %d elements is assigned only %d".formatted(last - first + 1, given));
        }
    }

    private static AsterismException subscriptError(String problem) {
        return new AsterismException(SqlState.SUBSCRIPT_ERROR, problem);
    }
}
