package dev.asterism.executor.function;

import dev.asterism.storage.type.RowType;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.RowColumn;
import java.util.Objects;
import java.util.stream.IntStream;

/** Makes rows as values, and takes them apart. Only the planner writes these calls. */
final class RowFunctions {
    private RowFunctions() {}

    static void define(Overloads functions) {
        functions
                .define("row_of", Accepts.ANY)
                .repeatingLast()
                .returns(site -> RowType.of(site.types()))
                .seesNulls()
                .neverFails()
                .kernel(binding -> arguments -> RowColumn.pack(
                        (RowType) binding.result(),
                        IntStream.range(0, arguments.count())
                                .mapToObj(i -> arguments.isConstant(i)
                                        ? new ConstantVector(arguments.vector(i), arguments.size()).flatten()
                                        : arguments.vector(i))
                                .toList(),
                        arguments.size()));
        // The second argument is a literal: the field's position, from 0.
        functions
                .define("field_of", Accepts.ANY, Accepts.WHOLE)
                .returns(site -> site.type(0).parts().get(((Long) Objects.requireNonNull(site.literal(1))).intValue()))
                .neverFails()
                .kernel(binding -> arguments -> RowColumn.fields((RowType) binding.parameter(0), arguments.vector(0))
                        .get((int) arguments.longAt(1, 0)));
    }
}
