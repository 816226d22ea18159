package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.DATE;
import static dev.asterism.executor.function.Accepts.DOUBLE;
import static dev.asterism.executor.function.Accepts.INTERVAL;
import static dev.asterism.executor.function.Accepts.TIME;
import static dev.asterism.executor.function.Accepts.TIMESTAMP;
import static dev.asterism.executor.function.Accepts.WHOLE;
import static dev.asterism.executor.function.Accepts.ZONED;

import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.kernel.Loops;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.kernel.RowKernel;
import dev.asterism.executor.kernel.TimeKernels;
import dev.asterism.executor.scalar.time.Intervals;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operators on dates, times and intervals. */
final class TimeOperators {
    private TimeOperators() {}

    static void define(Overloads functions) {
        commutative(functions, "+", DATE, WHOLE, DataType.DATE, binding -> Loops::addDays);
        functions.define("-", DATE, WHOLE).loop(Loops::subtractDays);
        functions.define("-", DATE, DATE).returns(DataType.INTEGER).loop(Loops::daysBetween);
        for (Accepts timestamp : List.of(TIMESTAMP, ZONED)) {
            shifts(functions, timestamp, TimeKernels::addInterval);
            functions
                    .define("date_add", timestamp, INTERVAL)
                    .returns(timestamp.usualType())
                    .kernel(TimeKernels::addInterval);
            functions
                    .define("-", timestamp, timestamp)
                    .returns(DataType.INTERVAL)
                    .loop(Loops::elapsed);
        }
        shifts(functions, TIME, binding -> RowKernel.strict(binding, row -> row.plus(0, row.interval(1))));
        functions
                .define("-", TIME, TIME)
                .returns(DataType.INTERVAL)
                .neverFails()
                .loop(Loops::elapsed);
        commutative(
                functions,
                "+",
                DATE,
                TIME,
                DataType.TIMESTAMP,
                binding ->
                        RowKernel.strict(binding, row -> row.localTime(0) + (row.isInfinite(0) ? 0 : row.integer(1))));
        defineIntervals(functions);
        for (Accepts point : List.of(TIMESTAMP, ZONED, TIME)) {
            for (Accepts firstEnd : List.of(point, INTERVAL)) {
                for (Accepts secondEnd : List.of(point, INTERVAL)) {
                    functions
                            .define("overlaps", point, firstEnd, point, secondEnd)
                            .returns(DataType.BOOLEAN)
                            .seesNulls()
                            .rows(TimeOperators::overlaps);
                }
            }
        }
    }

    private static void defineIntervals(Overloads functions) {
        functions.define("+", INTERVAL, INTERVAL).rows(row -> Intervals.add(row.interval(0), row.interval(1)));
        functions
                .define("-", INTERVAL, INTERVAL)
                .rows(row -> Intervals.add(row.interval(0), Intervals.negate(row.interval(1))));
        functions.define("negate", INTERVAL).loop(Loops::negateInterval);
        commutative(functions, "*", INTERVAL, DOUBLE, DataType.INTERVAL, binding -> Loops::multiplyInterval);
        functions.define("/", INTERVAL, DOUBLE).rows(row -> Intervals.divide(row.interval(0), row.floating(1)));
    }

    /** Adding and subtracting an interval. */
    private static void shifts(Overloads functions, Accepts point, Function<Binding, Kernel> addition) {
        commutative(functions, "+", point, INTERVAL, point.usualType(), addition);
        functions.define("-", point, INTERVAL).returns(point.usualType()).kernel(binding -> {
            Kernel add = addition.apply(binding);
            return arguments -> add.apply(arguments.map(1, Loops::negateInterval));
        });
    }

    private static void commutative(
            Overloads functions,
            String name,
            Accepts first,
            Accepts second,
            DataType result,
            Function<Binding, Kernel> kernels) {
        functions.define(name, first, second).returns(result).kernel(kernels);
        functions.define(name, second, first).returns(result).kernel(binding -> {
            Kernel kernel = kernels.apply(
                    new Binding(List.of(binding.parameter(1), binding.parameter(0)), result, binding.context()));
            return arguments -> kernel.apply(arguments.swapped());
        });
    }

    /** Periods include their start and not their end. One known end of a period is enough to find it inside another. */
    private static @Nullable Boolean overlaps(Row row) {
        long[] first = knownEnds(row, 0);
        long[] second = knownEnds(row, 2);
        if (first.length == 0 || second.length == 0) {
            return null;
        }
        long[] earlier = first[0] <= second[0] ? first : second;
        long laterStart = Math.max(first[0], second[0]);
        if (first[0] != second[0] && earlier.length == 2 && laterStart < earlier[1]) {
            return true;
        }
        return first.length + second.length < 4 ? null : first[0] == second[0];
    }

    private static long[] knownEnds(Row row, int start) {
        int end = start + 1;
        boolean measured = row.type(end).kind() == TypeKind.INTERVAL;
        if (row.isNull(start) || row.isNull(end)) {
            return IntStream.rangeClosed(start, measured ? start : end)
                    .filter(argument -> !row.isNull(argument))
                    .mapToLong(row::integer)
                    .toArray();
        }
        long from = row.integer(start);
        long to = measured ? row.plus(start, row.interval(end)) : row.integer(end);
        return new long[] {Math.min(from, to), Math.max(from, to)};
    }
}
