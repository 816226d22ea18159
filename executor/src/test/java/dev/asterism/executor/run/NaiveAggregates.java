package dev.asterism.executor.run;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.scalar.number.Quotients;
import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Random aggregate calls over {@link RandomRows#TYPES}, and their values by definition. */
final class NaiveAggregates {
    private static final List<String> NAMES = List.of(
            "count",
            "sum",
            "avg",
            "min",
            "max",
            "bit_xor",
            "var_samp",
            "covar_pop",
            "median",
            "percentile_disc",
            "mode",
            "string_agg");

    private NaiveAggregates() {}

    static Column column(DataType type) {
        return new Column(RandomRows.TYPES.indexOf(type), type);
    }

    static AggregateCall randomCall(Random random) {
        String name = RandomRows.pick(NAMES, random);
        Column any = column(RandomRows.pick(RandomRows.TYPES, random));
        Column real = column(DataType.DOUBLE);
        Column text = column(DataType.VARCHAR);
        List<Expression> arguments = switch (name) {
            case "count" -> random.nextBoolean() ? List.of() : List.of(any);
            case "sum", "avg" -> List.of(column(RandomRows.TYPES.get(random.nextInt(5))));
            case "bit_xor" -> List.of(column(DataType.BIGINT));
            case "var_samp", "median" -> List.of(real);
            case "covar_pop" -> List.of(real, real);
            case "percentile_disc" -> List.of(new Literal(random.nextInt(5) / 4.0, DataType.DOUBLE), any);
            case "string_agg" -> List.of(text, new Literal(",", DataType.VARCHAR));
            default -> List.of(any);
        };
        List<AggregateCall.Ordering> order = switch (name) {
            case "percentile_disc", "mode" -> List.of(new AggregateCall.Ordering(any, random.nextBoolean(), false));
            case "string_agg" -> List.of(new AggregateCall.Ordering(text, random.nextBoolean(), false));
            default -> List.of();
        };
        return new AggregateCall(
                name,
                arguments,
                !arguments.isEmpty() && random.nextInt(3) == 0,
                random.nextInt(4) == 0 ? column(DataType.BOOLEAN) : null,
                order,
                AggregateCatalog.resolve(name, Expressions.types(arguments)).result());
    }

    static Object value(AggregateCall call, List<List<Object>> rows) {
        int channel = call.arguments().stream()
                .filter(Column.class::isInstance)
                .mapToInt(argument -> ((Column) argument).channel())
                .findFirst()
                .orElse(-1);
        Set<Object> seen = new HashSet<>();
        List<Object> values = rows.stream()
                .filter(row ->
                        call.filter() == null || Objects.equals(row.get(((Column) call.filter()).channel()), true))
                .map(row -> channel < 0 ? true : row.get(channel))
                .filter(value -> value != null && (!call.distinct() || seen.add(RandomRows.canonical(value))))
                .sorted(RandomRows::compare)
                .collect(Collectors.toCollection(ArrayList::new));
        if (!call.order().isEmpty() && call.order().get(0).descending()) {
            Collections.reverse(values);
        }
        if (call.function().equals("count")) {
            return (long) values.size();
        }
        return values.isEmpty() ? null : ofSorted(call, values);
    }

    private static Object ofSorted(AggregateCall call, List<Object> values) {
        int count = values.size();
        return switch (call.function()) {
            case "sum" -> sum(values, 1, call.type());
            case "avg" -> sum(values, count, call.type());
            case "min" -> values.get(0);
            case "max" -> values.get(count - 1);
            case "bit_xor" -> values.stream().mapToLong(value -> (Long) value).reduce(0, (left, right) -> left ^ right);
            case "var_samp" -> count < 2 ? null : (Object) (squaredDeviations(values) / (count - 1));
            case "covar_pop" -> squaredDeviations(values) / count;
            case "median" -> (Double) values.get((count - 1) / 2) / 2 + (Double) values.get(count / 2) / 2;
            case "percentile_disc" -> {
                double fraction = (Double) ((Literal) call.arguments().get(0)).value();
                yield values.get(Math.max(0, (int) Math.ceil(fraction * count) - 1));
            }
            case "mode" -> {
                Map<Object, Long> copies =
                        values.stream().collect(Collectors.groupingBy(RandomRows::canonical, Collectors.counting()));
                long most = Collections.max(copies.values());
                yield values.stream()
                        .filter(value -> copies.get(RandomRows.canonical(value)) == most)
                        .findFirst()
                        .orElseThrow();
            }
            default -> values.stream().map(String.class::cast).collect(Collectors.joining(","));
        };
    }

    private static Object sum(List<Object> values, int divisor, DataType type) {
        if (type.equals(DataType.DOUBLE)) {
            return doubles(values).sum() / divisor;
        }
        BigDecimal exact = values.stream().map(RandomRows::exact).reduce(BigDecimal.ZERO, BigDecimal::add);
        if (type.equals(DataType.NUMERIC)) {
            return Quotients.of(exact, BigDecimal.valueOf(divisor));
        }
        return type.equals(DataType.BIGINT) ? (Object) exact.longValueExact() : exact;
    }

    private static double squaredDeviations(List<Object> values) {
        double mean = doubles(values).sum() / values.size();
        return doubles(values).map(value -> (value - mean) * (value - mean)).sum();
    }

    private static DoubleStream doubles(List<Object> values) {
        return values.stream().mapToDouble(value -> (Double) value);
    }
}
