package dev.asterism.executor.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.ExpandExec;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AggregationTest {
    private final TestPlans plans = new TestPlans();

    @AfterEach
    void close() {
        plans.close();
    }

    @Test
    void agreesWithTheDefinitions() {
        for (int seed = 0; seed < 250; seed++) {
            Random random = new Random(seed);
            List<List<Object>> rows =
                    RandomRows.rows(RandomRows.TYPES, seed % 20 == 0 ? 0 : random.nextInt(600), random);
            Aggregation aggregation = randomAggregation(random);
            PhysicalPlan plan = new AggregateExec(TestPlans.table(RandomRows.TYPES, rows), aggregation);
            List<List<Object>> actual =
                    plans.rows(plan, 1 + random.nextInt(3), RandomRows.pick(List.of(1, 3, 70, 1024), random));
            assertGroups(actual, aggregation, rows, "seed " + seed);
        }
    }

    @Test
    void groupsByDictionariesThatChangeAndRepeatTheirEntries() {
        List<DataType> types = List.of(DataType.VARCHAR, DataType.DOUBLE, DataType.INTEGER);
        List<Expression> keys = IntStream.range(0, 3)
                .<Expression>mapToObj(i -> new Column(i, types.get(i)))
                .toList();
        Aggregation aggregation = new Aggregation(keys, List.of(), List.of(call("count", List.of())));
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            ArrayDeque<Batch> batches = new ArrayDeque<>();
            List<List<Object>> rows = new ArrayList<>();
            FlatVector[] dictionaries = new FlatVector[3];
            for (int batch = 0; batch < 40; batch++) {
                Vector[] columns = new Vector[3];
                for (int i = 0; i < 3; i++) {
                    if (batch == 0 || random.nextInt(15) == 0) {
                        dictionaries[i] = dictionary(types.get(i), random);
                    }
                    columns[i] = coded(dictionaries[i], random);
                }
                batches.add(Batch.of(64, columns));
                rows.addAll(read(types, batches.getLast()));
            }
            List<List<Object>> actual = new ArrayList<>();
            PhysicalPlan plan = new AggregateExec(new ExternalScanExec("coded", types), aggregation);
            try (BatchReader reader = plans.open(plan, 2, 64, name -> readerOf(batches))) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    actual.addAll(read(plan.types(), batch));
                }
            }
            assertGroups(actual, aggregation, rows, "seed " + seed);
        }
    }

    @Test
    void estimatesDistinctValuesWithinAFewPercent() {
        Column value = new Column(0, DataType.BIGINT);
        Aggregation aggregation =
                new Aggregation(List.of(), List.of(), List.of(call("approx_count_distinct", List.of(value))));
        for (long distinct : new long[] {0, 1, 64, 65, 1000, 300_000}) {
            PhysicalPlan twice = new UnionAllExec(List.of(series(distinct), series(distinct)));
            long estimate = (Long) plans.rows(new AggregateExec(twice, aggregation), 2, 1024)
                    .get(0)
                    .get(0);
            assertThat(Math.abs(estimate - distinct)).isLessThanOrEqualTo(distinct <= 64 ? 0 : distinct / 25);
        }
    }

    @Test
    void failsWhenTheGroupsOutgrowTheBudget() {
        Column value = new Column(0, DataType.BIGINT);
        PhysicalPlan plan = new AggregateExec(series(1_000_000), new Aggregation(List.of(value), List.of(), List.of()));
        try (Reservation others = new Reservation(plans.memory, "test")) {
            others.grow(plans.memory.limit() - (4 << 20));
            assertThatThrownBy(() -> plans.rows(plan, 2, 1024))
                    .isInstanceOfSatisfying(
                            AsterismException.class, e -> assertThat(e.state()).isEqualTo(SqlState.OUT_OF_MEMORY));
        }
    }

    private static PhysicalPlan series(long count) {
        Expression one = new Expression.Literal(1L, DataType.BIGINT);
        return new ExpandExec(
                new ValuesExec(List.of(), List.of(List.of())),
                List.of(new SetCall(
                        "generate_series",
                        List.of(one, new Expression.Literal(count, DataType.BIGINT)),
                        List.of(DataType.BIGINT))),
                false,
                false);
    }

    private static AggregateCall call(String name, List<Expression> arguments) {
        return new AggregateCall(name, arguments, false, null, List.of(), DataType.BIGINT);
    }

    private static FlatVector dictionary(DataType type, Random random) {
        VectorBuilder entries = new VectorBuilder(type.layout(), 0);
        RandomRows.rows(List.of(type), 1 + random.nextInt(30), random)
                .forEach(row -> Values.append(type, row.get(0), entries));
        return entries.build();
    }

    private static Vector coded(FlatVector dictionary, Random random) {
        if (random.nextInt(10) == 0) {
            return new ConstantVector(dictionary, 64);
        }
        long[] nulls = random.nextBoolean() ? null : new long[] {random.nextLong()};
        Vector coded = new DictionaryVector(
                dictionary, random.ints(64, 0, dictionary.size()).toArray(), 64, nulls);
        return random.nextInt(10) == 0 ? coded.flatten() : coded;
    }

    private static List<List<Object>> read(List<DataType> types, Batch batch) {
        List<FlatVector> columns =
                IntStream.range(0, types.size()).mapToObj(batch::flatColumn).toList();
        return IntStream.range(0, batch.rowCount())
                .mapToObj(row -> IntStream.range(0, types.size())
                        .mapToObj(i -> Values.read(types.get(i), columns.get(i), row))
                        .toList())
                .toList();
    }

    private static BatchReader readerOf(ArrayDeque<Batch> batches) {
        return new BatchReader() {
            @Override
            public Batch next() {
                return batches.poll();
            }

            @Override
            public void close() {}
        };
    }

    private static Aggregation randomAggregation(Random random) {
        List<DataType> keyTypes = new ArrayList<>(RandomRows.TYPES);
        Collections.shuffle(keyTypes, random);
        List<Expression> keys = keyTypes.stream()
                .limit(random.nextInt(4))
                .<Expression>map(NaiveAggregates::column)
                .toList();
        List<List<Integer>> sets = Stream.generate(() -> IntStream.range(0, keys.size())
                        .filter(key -> random.nextBoolean())
                        .boxed()
                        .toList())
                .limit(random.nextInt(3) == 0 ? 3 : 0)
                .toList();
        return new Aggregation(
                keys,
                sets,
                Stream.generate(() -> NaiveAggregates.randomCall(random))
                        .limit(random.nextInt(5))
                        .toList());
    }

    private static void assertGroups(
            List<List<Object>> actual, Aggregation aggregation, List<List<Object>> rows, String description) {
        List<List<Object>> expected = new ArrayList<>();
        List<Integer> allKeys =
                IntStream.range(0, aggregation.keys().size()).boxed().toList();
        List<SortKey> order = new ArrayList<>();
        allKeys.forEach(key -> order.add(new SortKey(key, false, false)));
        if (aggregation.groupingSets().isEmpty()) {
            expected.addAll(groups(aggregation, allKeys, rows));
        } else {
            order.add(new SortKey(aggregation.types().size() - 1, false, false));
            for (int set = 0; set < aggregation.groupingSets().size(); set++) {
                for (List<Object> group :
                        groups(aggregation, aggregation.groupingSets().get(set), rows)) {
                    group.add((long) set);
                    expected.add(group);
                }
            }
        }
        expected.sort(RandomRows.order(order));
        actual.sort(RandomRows.order(order));
        assertThat(actual).as(description).hasSameSizeAs(expected);
        for (int i = 0; i < expected.size(); i++) {
            RandomRows.assertSame(actual.get(i), expected.get(i), description);
        }
    }

    private static List<List<Object>> groups(Aggregation aggregation, List<Integer> set, List<List<Object>> rows) {
        IntUnaryOperator channel = key -> ((Column) aggregation.keys().get(key)).channel();
        List<SortKey> order = set.stream()
                .map(key -> new SortKey(channel.applyAsInt(key), false, false))
                .toList();
        Map<List<Object>, List<List<Object>>> groups = new TreeMap<>(RandomRows.order(order));
        if (set.isEmpty()) {
            groups.put(List.of(), new ArrayList<>());
        }
        rows.forEach(
                row -> groups.computeIfAbsent(row, first -> new ArrayList<>()).add(row));
        List<List<Object>> results = new ArrayList<>();
        groups.forEach((first, members) -> {
            List<Object> result = new ArrayList<>();
            for (int key = 0; key < aggregation.keys().size(); key++) {
                result.add(set.contains(key) ? first.get(channel.applyAsInt(key)) : null);
            }
            aggregation.calls().forEach(call -> result.add(NaiveAggregates.value(call, members)));
            results.add(result);
        });
        return results;
    }
}
