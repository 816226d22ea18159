package dev.asterism.executor.array;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.scalar.text.TextLimit;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.ElementCodec;
import dev.asterism.storage.vector.ElementWriter;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;

/** Finds the second argument among the elements of the first, where NULL equals NULL. */
public final class ElementSearch {
    private final Binding binding;
    private final Arguments arguments;
    private final ArrayColumn arrays;
    private final FlatVector keys;
    private final FlatVector wanted;

    public ElementSearch(Binding binding, Arguments arguments) {
        this.binding = binding;
        this.arguments = arguments;
        ArrayType type = (ArrayType) binding.parameter(0);
        arrays = ArrayColumn.of(type, arguments.vector(0));
        keys = KeyForm.of(type.element()).keys(arrays.elements());
        wanted = KeyForm.of(type.element()).keys(arguments.vector(1));
    }

    /** A third argument is the position to start from. */
    public FlatVector position() {
        VectorBuilder out = new VectorBuilder(Layout.LONG, arguments.size());
        for (int row = 0; row < arguments.size(); row++) {
            int slot = slot(row);
            int at = arrays.start(slot) + (arguments.count() > 2 ? skipped(row) : 0);
            while (at < arrays.end(slot) && !matches(at, row)) {
                at++;
            }
            if (at < arrays.end(slot)) {
                out.appendLong(at - arrays.start(slot) + 1L);
            } else {
                out.appendNull();
            }
        }
        return out.build();
    }

    public FlatVector positions() {
        long[] positions = new long[keys.size()];
        for (int slot = 0; slot < arrays.size(); slot++) {
            for (int i = 0; i < arrays.length(slot); i++) {
                positions[arrays.start(slot) + i] = i + 1L;
            }
        }
        LongVector numbers = LongVector.of(positions);
        return rebuild((row, at, array) -> {
            if (matches(at, row)) {
                array.add(ElementCodec.INT, numbers, at);
            }
        });
    }

    /** Puts the third argument in the place of each match, or nothing if there is no third. */
    public FlatVector replace() {
        ElementCodec codec = ElementCodec.of(binding.parameter(1));
        return rebuild((row, at, array) -> {
            if (!matches(at, row)) {
                array.add(codec, arrays.elements(), at);
            } else if (arguments.count() > 2) {
                array.add(codec, arguments.vector(2), row & arguments.mask(2));
                TextLimit.checkValue(array.length());
            }
        });
    }

    private interface ElementWriting {
        void write(int row, int element, ElementWriter array);
    }

    private FlatVector rebuild(ElementWriting writing) {
        return ArrayKernels.build(binding, arguments.size(), (row, array) -> {
            for (int at = arrays.start(slot(row)); at < arrays.end(slot(row)); at++) {
                writing.write(row, at, array);
            }
            return !arrays.isNull(slot(row));
        });
    }

    private int skipped(int row) {
        int length = arrays.length(slot(row));
        if (length > 0 && arguments.vector(2).isNull(row & arguments.mask(2))) {
            throw new AsterismException(SqlState.NULL_VALUE_NOT_ALLOWED, "the position to start from cannot be NULL");
        }
        return (int) Math.min(length, Math.max(1, arguments.longAt(2, row)) - 1);
    }

    private int slot(int row) {
        return row & arguments.mask(0);
    }

    private boolean matches(int element, int row) {
        int slot = row & arguments.mask(1);
        return (keys.isNull(element) || wanted.isNull(slot))
                ? keys.isNull(element) == wanted.isNull(slot)
                : keys.compare(element, wanted, slot) == 0;
    }
}
