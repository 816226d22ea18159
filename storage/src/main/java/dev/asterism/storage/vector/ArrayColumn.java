package dev.asterism.storage.vector;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vector of arrays, taken apart: row {@code i} has the elements from {@code offsets[i]} up to {@code offsets[i + 1]}.
 * Vectors hold arrays packed as bytes. {@link #of} unpacks them, and {@link #pack} is the way back.
 */
public final class ArrayColumn {
    private final FlatVector elements;
    private final int[] offsets;
    private final int size;
    private final long @Nullable [] nulls;

    /** The bitmap is that of the arrays which are NULL, and which have no elements. */
    public ArrayColumn(FlatVector elements, int[] offsets, int size, long @Nullable [] nulls) {
        this.elements = elements;
        this.offsets = offsets;
        this.size = size;
        this.nulls = nulls;
    }

    public static ArrayColumn of(ArrayType type, FlatVector packed) {
        BytesVector arrays = (BytesVector) packed;
        ElementCodec codec = ElementCodec.of(type.element());
        int size = arrays.size();
        int[] starts = arrays.offsets();
        VectorBuilder elements = new VectorBuilder(
                type.element().layout(),
                codec == ElementCodec.BYTES ? size : (starts[size] - starts[0]) / codec.stride);
        int[] offsets = new int[size + 1];
        for (int row = 0; row < size; row++) {
            if (!arrays.isNull(row)) {
                codec.read(arrays.data(), starts[row], starts[row + 1], Integer.MAX_VALUE, elements);
            }
            offsets[row + 1] = elements.size();
        }
        return new ArrayColumn(elements.build(), offsets, size, arrays.nulls());
    }

    /** The elements of one array, which is not NULL. */
    public static FlatVector elementsOf(ArrayType type, FlatVector packed, int row) {
        BytesVector arrays = (BytesVector) packed;
        VectorBuilder elements = new VectorBuilder(type.element().layout(), 0);
        ElementCodec.of(type.element())
                .read(arrays.data(), arrays.offsets()[row], arrays.offsets()[row + 1], Integer.MAX_VALUE, elements);
        return elements.build();
    }

    /** Appends one array that has all the rows of a vector. */
    public static void append(ArrayType type, FlatVector elements, VectorBuilder out) {
        ElementCodec codec = ElementCodec.of(type.element());
        ElementWriter array = new ElementWriter();
        for (int i = 0; i < elements.size(); i++) {
            array.add(codec, elements, i);
        }
        array.finish(out);
    }

    public FlatVector pack(ArrayType type) {
        ElementCodec codec = ElementCodec.of(type.element());
        ElementWriter array = new ElementWriter();
        VectorBuilder out = new VectorBuilder(Layout.BYTES, size);
        for (int row = 0; row < size; row++) {
            for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                array.add(codec, elements, i);
            }
            array.finish(out);
        }
        return out.build().withNulls(nulls);
    }

    /** The same arrays with another value for each element. */
    public ArrayColumn withElements(FlatVector others) {
        return new ArrayColumn(others, offsets, size, nulls);
    }

    public FlatVector elements() {
        return elements;
    }

    public int size() {
        return size;
    }

    public boolean isNull(int row) {
        return nulls != null && Bitmaps.get(nulls, row);
    }

    public int start(int row) {
        return offsets[row];
    }

    public int end(int row) {
        return offsets[row + 1];
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    static List<@Nullable Object> read(ArrayType type, FlatVector packed, int row) {
        FlatVector elements = elementsOf(type, packed, row);
        List<@Nullable Object> boxed = new ArrayList<>(elements.size());
        for (int i = 0; i < elements.size(); i++) {
            boxed.add(Values.read(type.element(), elements, i));
        }
        return Collections.unmodifiableList(boxed);
    }

    static void append(ArrayType type, List<? extends @Nullable Object> boxed, VectorBuilder out) {
        VectorBuilder elements = new VectorBuilder(type.element().layout(), boxed.size());
        boxed.forEach(element -> Values.append(type.element(), element, elements));
        append(type, elements.build(), out);
    }
}
