package dev.asterism.executor.kernel;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.RowType;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.RowColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Casts an array to another, or a row to another, part by part. */
final class PartCasts {
    private PartCasts() {}

    static Kernel of(Binding binding, boolean cut) {
        DataType from = binding.parameter(0);
        DataType to = binding.result();
        List<UnaryOperator<FlatVector>> casts = new ArrayList<>();
        for (DataType part : from.parts()) {
            casts.add(cast(new Binding(List.of(part), to.parts().get(casts.size()), binding.context()), cut));
        }
        if (from instanceof ArrayType array) {
            return arguments -> {
                ArrayColumn arrays = ArrayColumn.of(array, arguments.vector(0));
                return arrays.withElements(casts.get(0).apply(arrays.elements()))
                        .pack((ArrayType) to);
            };
        }
        return arguments -> {
            List<FlatVector> fields = new ArrayList<>();
            for (FlatVector field : RowColumn.fields((RowType) from, arguments.vector(0))) {
                fields.add(casts.get(fields.size()).apply(field));
            }
            return RowColumn.pack((RowType) to, fields, arguments.size()).withNulls(arguments.nulls());
        };
    }

    private static UnaryOperator<FlatVector> cast(Binding binding, boolean cut) {
        if (binding.parameter(0).equals(binding.result())) {
            return values -> values;
        }
        Kernel kernel = CastKernels.of(binding, cut);
        return values -> kernel.apply(Arguments.of(values.size(), values));
    }
}
