package dev.asterism.executor.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.RowWindow;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SortTest {
    private final TestPlans plans = new TestPlans();

    @AfterEach
    void close() {
        plans.close();
    }

    @Test
    void sortsAndKeepsTheFirstRowsAsAComparatorDoes() {
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            int count = seed % 40 == 1 ? 35_000 : seed % 10 == 0 ? seed / 10 : random.nextInt(700);
            List<DataType> types = Stream.generate(() -> RandomRows.pick(RandomRows.TYPES, random))
                    .limit(3)
                    .toList();
            List<List<Object>> rows = RandomRows.rows(types, count, random);
            List<SortKey> keys = IntStream.range(0, 1 + random.nextInt(3))
                    .mapToObj(channel -> new SortKey(channel, random.nextBoolean(), random.nextBoolean()))
                    .toList();
            PhysicalPlan table = TestPlans.table(types, rows);
            int threads = 1 + random.nextInt(3);
            int batchRows = count > 1000 ? 1000 : RandomRows.pick(List.of(1, 3, 70, 1024), random);
            rows.sort(RandomRows.order(keys));

            List<List<Object>> sorted = plans.rows(new SortExec(table, keys), threads, batchRows);
            assertKeys(sorted, rows, keys, seed);
            assertThat(copies(sorted)).as("seed " + seed).isEqualTo(copies(rows));

            int offset = random.nextInt(3) * random.nextInt(30);
            int limit = random.nextInt(1 << random.nextInt(10));
            RowWindow window = new RowWindow(
                    new Expression.Literal((long) offset, DataType.BIGINT),
                    new Expression.Literal((long) limit, DataType.BIGINT));
            List<List<Object>> first = plans.rows(new TopNExec(table, keys, window), threads, batchRows);
            assertKeys(first, rows.stream().skip(offset).limit(limit).toList(), keys, seed);
            assertThat(copies(rows).keySet().containsAll(first))
                    .as("seed " + seed)
                    .isTrue();
        }
    }

    private static Map<List<Object>, Long> copies(List<List<Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private static void assertKeys(
            List<List<Object>> actual, List<List<Object>> expected, List<SortKey> keys, int seed) {
        assertThat(actual).as("seed " + seed).hasSameSizeAs(expected);
        for (int i = 0; i < expected.size(); i++) {
            RandomRows.assertSame(
                    actual.get(i).subList(0, keys.size()), expected.get(i).subList(0, keys.size()), "seed " + seed);
        }
    }
}
