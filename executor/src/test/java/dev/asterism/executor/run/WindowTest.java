package dev.asterism.executor.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.executor.plan.WindowCall.Bound;
import dev.asterism.executor.plan.WindowCall.BoundKind;
import dev.asterism.executor.plan.WindowCall.Exclusion;
import dev.asterism.executor.plan.WindowCall.Unit;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Compares windows with their definitions. Tied rows may come in any order, so the order of the output is taken. */
class WindowTest {
    private static final List<String> NAMES =
            WindowCatalog.names().stream().sorted().toList();

    private final TestPlans plans = new TestPlans();

    @AfterEach
    void close() {
        plans.close();
    }

    @Test
    void agreesWithTheDefinitions() {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            List<List<Object>> rows = RandomRows.rows(RandomRows.TYPES, random.nextInt(70), random);
            Column key = NaiveAggregates.column(RandomRows.pick(RandomRows.TYPES, random));
            SortKey order = new SortKey(key.channel(), random.nextBoolean(), random.nextBoolean());
            List<Integer> partitionBy = random.ints(random.nextInt(2), 0, RandomRows.TYPES.size())
                    .boxed()
                    .toList();
            List<WindowCall> calls = Stream.generate(() -> randomCall(key.type(), random))
                    .limit(5)
                    .toList();
            PhysicalPlan plan =
                    new WindowExec(TestPlans.table(RandomRows.TYPES, rows), partitionBy, List.of(order), calls);
            List<List<Object>> actual =
                    plans.rows(plan, 1 + random.nextInt(3), RandomRows.pick(List.of(1, 3, 1024), random));

            int width = RandomRows.TYPES.size();
            assertThat(actual.stream().map(row -> row.subList(0, width))).containsExactlyInAnyOrderElementsOf(rows);
            Map<List<Object>, List<List<Object>>> partitions = new TreeMap<>(RandomRows.order(partitionBy.stream()
                    .map(channel -> new SortKey(channel, false, false))
                    .toList()));
            actual.forEach(row ->
                    partitions.computeIfAbsent(row, first -> new ArrayList<>()).add(row));
            for (List<List<Object>> partition : partitions.values()) {
                assertThat(partition).isSortedAccordingTo(RandomRows.order(List.of(order)));
                Definition definition = new Definition(partition, order);
                for (int i = 0; i < partition.size(); i++) {
                    int row = i;
                    List<Object> expected = calls.stream()
                            .map(call -> definition.value(call, row))
                            .toList();
                    RandomRows.assertSame(
                            partition.get(row).subList(width, width + calls.size()), expected, "seed " + seed);
                }
            }
        }
    }

    private static WindowCall randomCall(DataType key, Random random) {
        Unit unit = RandomRows.pick(List.of(Unit.values()), random);
        boolean offsets = unit != Unit.RANGE || key.kind().isExact() || key.equals(DataType.INTERVAL);
        return new WindowCall(
                random.nextInt(3) > 0 ? NaiveAggregates.randomCall(random) : randomFunction(random),
                random.nextBoolean(),
                unit,
                randomBound(BoundKind.UNBOUNDED_PRECEDING, offsets, unit == Unit.RANGE ? key : null, random),
                randomBound(BoundKind.UNBOUNDED_FOLLOWING, offsets, unit == Unit.RANGE ? key : null, random),
                random.nextBoolean() ? Exclusion.NO_OTHERS : RandomRows.pick(List.of(Exclusion.values()), random));
    }

    private static AggregateCall randomFunction(Random random) {
        String name = RandomRows.pick(NAMES, random);
        Column value = NaiveAggregates.column(RandomRows.pick(RandomRows.TYPES, random));
        Literal count = new Literal(1L + random.nextInt(6), DataType.BIGINT);
        List<Expression> arguments = switch (name) {
            case "ntile" -> List.of(count);
            case "first_value", "last_value" -> List.of(value);
            case "nth_value" -> List.of(value, count);
            case "lag", "lead" ->
                List.of(
                        value,
                        NaiveAggregates.column(DataType.INTEGER),
                        new Literal(RandomRows.value(value.type(), 9, random), value.type()));
            default -> List.of();
        };
        return new AggregateCall(
                name,
                arguments,
                false,
                null,
                List.of(),
                WindowCatalog.resolve(name, Expressions.types(arguments)).result());
    }

    private static Bound randomBound(BoundKind unbounded, boolean offsets, DataType rangeKey, Random random) {
        int choice = random.nextInt(offsets ? 4 : 2);
        if (choice < 2) {
            return new Bound(choice == 0 ? unbounded : BoundKind.CURRENT_ROW, null);
        }
        int amount = random.nextInt(1 << random.nextInt(7));
        Literal offset = rangeKey == null
                ? new Literal((long) amount, DataType.BIGINT)
                : rangeKey.equals(DataType.INTERVAL)
                        ? new Literal(new Interval(0, amount, 0), rangeKey)
                        : new Literal(BigDecimal.valueOf(5L * amount, rangeKey.scale() + 1), DataType.decimal(9, 3));
        return new Bound(choice == 2 ? BoundKind.PRECEDING : BoundKind.FOLLOWING, offset);
    }

    /** The values of calls over one ordered partition. */
    private static final class Definition {
        private final List<List<Object>> rows;
        private final SortKey key;
        private final int[] groups;

        Definition(List<List<Object>> rows, SortKey key) {
            this.rows = rows;
            this.key = key;
            groups = new int[rows.size()];
            for (int row = 1; row < rows.size(); row++) {
                groups[row] = groups[row - 1]
                        + Integer.signum(RandomRows.order(List.of(key)).compare(rows.get(row), rows.get(row - 1)));
            }
        }

        Object value(WindowCall window, int row) {
            AggregateCall call = window.call();
            long before =
                    Arrays.stream(groups).filter(group -> group < groups[row]).count();
            long through =
                    Arrays.stream(groups).filter(group -> group <= groups[row]).count();
            int[] frame = IntStream.range(0, rows.size())
                    .filter(other -> inFrame(window, row, other))
                    .toArray();
            return switch (call.function()) {
                case "row_number" -> row + 1L;
                case "rank" -> before + 1;
                case "dense_rank" -> groups[row] + 1L;
                case "percent_rank" -> (double) before / Math.max(1, rows.size() - 1);
                case "cume_dist" -> (double) through / rows.size();
                case "ntile" -> {
                    long buckets = (Long) argument(call, 0, row);
                    yield IntStream.range(0, rows.size())
                            .mapToLong(i -> i % buckets + 1)
                            .sorted()
                            .toArray()[row];
                }
                case "first_value" -> nth(window, frame, 1, null);
                case "last_value" -> nth(window, frame, -1, null);
                case "nth_value" -> nth(window, frame, (Long) argument(call, 1, row), null);
                case "lag", "lead" -> shifted(window, row);
                default ->
                    NaiveAggregates.value(
                            call, Arrays.stream(frame).mapToObj(rows::get).toList());
            };
        }

        private Object shifted(WindowCall window, int row) {
            Long offset = (Long) argument(window.call(), 1, row);
            if (offset == null || offset == 0) {
                return offset == null ? null : argument(window.call(), 0, row);
            }
            long place = window.call().function().equals("lag") ? -offset : offset;
            IntStream side = place < 0 ? IntStream.range(0, row) : IntStream.range(row + 1, rows.size());
            return nth(window, side.toArray(), place, argument(window.call(), 2, row));
        }

        private Object nth(WindowCall window, int[] candidates, long place, Object absent) {
            List<Object> values = Arrays.stream(candidates)
                    .mapToObj(row -> argument(window.call(), 0, row))
                    .filter(value -> value != null || !window.ignoreNulls())
                    .toList();
            return Math.abs(place) > values.size()
                    ? absent
                    : values.get((int) (place > 0 ? place - 1 : values.size() + place));
        }

        private Object argument(AggregateCall call, int position, int row) {
            Expression argument = call.arguments().get(position);
            return argument instanceof Literal literal
                    ? literal.value()
                    : rows.get(row).get(((Column) argument).channel());
        }

        private boolean inFrame(WindowCall window, int row, int other) {
            boolean excluded = switch (window.exclusion()) {
                case NO_OTHERS -> false;
                case CURRENT_ROW -> other == row;
                case GROUP -> groups[other] == groups[row];
                case TIES -> other != row && groups[other] == groups[row];
            };
            return !excluded
                    && side(window.unit(), window.start(), row, other) >= 0
                    && side(window.unit(), window.end(), row, other) <= 0;
        }

        /** Whether another row is before, at or after a bound of a row's frame. */
        private int side(Unit unit, Bound bound, int row, int other) {
            if (bound.kind() == BoundKind.UNBOUNDED_PRECEDING || bound.kind() == BoundKind.UNBOUNDED_FOLLOWING) {
                return 0;
            }
            BigDecimal offset =
                    bound.offset() == null ? BigDecimal.ZERO : RandomRows.exact(((Literal) bound.offset()).value());
            BigDecimal distance = BigDecimal.valueOf(unit == Unit.ROWS ? other - row : groups[other] - groups[row]);
            if (unit == Unit.RANGE && bound.offset() != null) {
                Object own = rows.get(row).get(key.channel());
                Object others = rows.get(other).get(key.channel());
                if (own == null || others == null) {
                    return distance.signum();
                }
                distance = RandomRows.exact(others).subtract(RandomRows.exact(own));
                distance = key.descending() ? distance.negate() : distance;
            }
            return distance.compareTo(bound.kind() == BoundKind.PRECEDING ? offset.negate() : offset);
        }
    }
}
