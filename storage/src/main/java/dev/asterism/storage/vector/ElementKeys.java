package dev.asterism.storage.vector;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The key of an array or a row is the keys of its elements, packed as they are. Both zeros have the key of 0. */
record ElementKeys(DataType type) implements KeyForm {
    static KeyForm of(DataType type) {
        boolean plain = type.parts().stream().allMatch(part -> KeyForm.isPlain(part) && part.layout() != Layout.DOUBLE);
        return plain ? PlainKeys.FORM : new ElementKeys(type);
    }

    @Override
    public FlatVector keys(FlatVector values) {
        if (type instanceof ArrayType array) {
            ArrayColumn arrays = ArrayColumn.of(array, values);
            return arrays.withElements(keysOf(array.element(), arrays.elements()))
                    .pack(array);
        }
        RowType row = (RowType) type;
        List<FlatVector> keys = new ArrayList<>();
        for (FlatVector field : RowColumn.fields(row, values)) {
            keys.add(keysOf(row.fields().get(keys.size()), field));
        }
        return RowColumn.pack(row, keys, values.size()).withNulls(values.nulls());
    }

    private static FlatVector keysOf(DataType element, FlatVector values) {
        if (!(values instanceof DoubleVector doubles)) {
            return KeyForm.of(element).keys(values);
        }
        double[] keys = new double[values.size()];
        Arrays.setAll(keys, i -> doubles.values()[i] + 0.0);
        return new DoubleVector(keys, keys.length, values.nulls());
    }
}
