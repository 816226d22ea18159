package dev.asterism.executor.function;

import dev.asterism.executor.kernel.IteratedSet;
import dev.asterism.executor.series.IntegerSeries;
import dev.asterism.executor.series.SteppedSeries;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** {@code generate_series}. */
final class SeriesFunctions {
    private static final String NAME = "generate_series";

    private SeriesFunctions() {}

    static void define(Overloads functions) {
        for (Accepts number : List.of(Accepts.WHOLE, Accepts.EXACT)) {
            functions
                    .define(NAME, number, number, number)
                    .optional(1)
                    .converting(SeriesFunctions::inOneType)
                    .set(binding -> binding.result().layout() == Layout.LONG
                            ? new IntegerSeries(binding.result())
                            : new IteratedSet(binding, List.of(binding.result()), SteppedSeries::ofDecimals));
        }
        for (Accepts time : List.of(Accepts.TIMESTAMP, Accepts.ZONED)) {
            functions
                    .define(NAME, time, time, Accepts.INTERVAL)
                    .returns(time.usualType())
                    .setOfRows(SteppedSeries::ofTimestamps);
        }
    }

    /** A step that is left out counts as an integer. */
    private static List<DataType> inOneType(List<DataType> numbers) {
        DataType common = numbers.size() == 2 ? DataType.INTEGER : DataType.NULL;
        for (DataType number : numbers) {
            common = Objects.requireNonNull(TypeRules.commonType(common, number));
        }
        return Collections.nCopies(numbers.size(), common);
    }
}
