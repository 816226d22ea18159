package dev.asterism.executor.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HashJoinTest {
    /** A compact key, a sparse key, a text key and a value for the residual. */
    private static final List<DataType> TYPES =
            List.of(DataType.BIGINT, DataType.BIGINT, DataType.VARCHAR, DataType.BIGINT);

    private static final int VALUE = 3;
    private static final Expression RESIDUAL = new Comparison(
            Relation.LESS, new Column(VALUE, DataType.BIGINT), new Column(TYPES.size() + VALUE, DataType.BIGINT));

    @AutoClose
    private final TestPlans plans = new TestPlans();

    @ParameterizedTest
    @EnumSource
    void agreesWithANestedLoop(JoinKind kind) {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            List<List<Object>> probe = randomRows(random);
            List<List<Object>> build = randomRows(random);
            List<JoinKey> keys = new ArrayList<>();
            for (int channel = 0; channel < VALUE; channel++) {
                if (random.nextInt(5) < 2) {
                    keys.add(new JoinKey(channel, channel, random.nextInt(3) == 0));
                }
            }
            boolean residual = random.nextBoolean();
            HashJoinExec join = new HashJoinExec(
                    kind,
                    TestPlans.table(TYPES, probe),
                    TestPlans.table(TYPES, build),
                    keys,
                    residual ? RESIDUAL : null);

            assertThat(sorted(plans.rows(join, 1 + random.nextInt(4), 1 + random.nextInt(20))))
                    .as("seed %d", seed)
                    .isEqualTo(sorted(nestedLoop(kind, probe, build, keys, residual)));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"INNER", "LEFT"})
    void findsKeysAcrossPagesAndPartitions(JoinKind kind) {
        int rowCount = 5 << 14;
        List<List<Object>> build = IntStream.range(0, rowCount)
                .mapToObj(i -> row(i / 2 - 7L, (long) i))
                .toList();
        List<List<Object>> probe =
                IntStream.range(0, 500).mapToObj(i -> row(i * 97L - 200, 0L)).toList();
        List<List<Object>> expected = new ArrayList<>();
        for (List<Object> row : probe) {
            long first = 2 * ((Long) row.get(0) + 7);
            if (first >= 0 && first < rowCount) {
                expected.add(concat(row, build.get((int) first)));
                expected.add(concat(row, build.get((int) first + 1)));
            } else if (kind == JoinKind.LEFT) {
                expected.add(concat(row, row(null, null)));
            }
        }
        PhysicalPlan buildTable = TestPlans.table(TYPES, build);
        for (int channel = 0; channel < VALUE; channel++) {
            HashJoinExec join = new HashJoinExec(
                    kind,
                    TestPlans.table(TYPES, probe),
                    buildTable,
                    List.of(new JoinKey(channel, channel, false)),
                    null);

            assertThat(sorted(plans.rows(join, 3, 4096))).isEqualTo(sorted(expected));
        }
    }

    private static List<List<Object>> randomRows(Random random) {
        int count = random.nextInt(8) == 0 ? random.nextInt(2) : random.nextInt(40);
        int spread = random.nextBoolean() ? 6 : 90;
        double nullShare = random.nextBoolean() ? 0 : 0.15;
        Supplier<List<Object>> next = () -> {
            Long key = random.nextDouble() < nullShare ? null : Long.valueOf(random.nextInt(spread) - 3);
            return row(key, key);
        };
        return IntStream.range(0, count)
                .mapToObj(i -> Arrays.asList(
                        next.get().get(0),
                        next.get().get(1),
                        next.get().get(2),
                        next.get().get(VALUE)))
                .toList();
    }

    private static List<Object> row(Long key, Long value) {
        return key == null
                ? Arrays.asList(null, null, null, value)
                : Arrays.asList(key, key << 40, "key " + key, value);
    }

    private static List<List<Object>> nestedLoop(
            JoinKind kind, List<List<Object>> probe, List<List<Object>> build, List<JoinKey> keys, boolean residual) {
        List<List<Object>> result = new ArrayList<>();
        BitSet buildMatched = new BitSet();
        for (List<Object> left : probe) {
            boolean matched = false;
            boolean unknown = false;
            for (int i = 0; i < build.size(); i++) {
                Boolean holds = holds(left, build.get(i), keys, residual);
                unknown |= holds == null;
                if (holds != null && holds) {
                    matched = true;
                    buildMatched.set(i);
                    if (kind.compareTo(JoinKind.FULL) <= 0) {
                        result.add(concat(left, build.get(i)));
                    }
                }
            }
            if (kind == JoinKind.MARK || kind == JoinKind.EXISTS) {
                Boolean mark = (!matched && unknown && kind == JoinKind.MARK) ? null : Boolean.valueOf(matched);
                result.add(concat(left, Collections.singletonList(mark)));
            } else if (kind == (matched ? JoinKind.SEMI : JoinKind.ANTI)) {
                result.add(left);
            } else if (!matched && (kind == JoinKind.LEFT || kind == JoinKind.FULL)) {
                result.add(concat(left, row(null, null)));
            }
        }
        for (int i = 0; i < build.size(); i++) {
            if (kind == (buildMatched.get(i) ? JoinKind.RIGHT_SEMI : JoinKind.RIGHT_ANTI)) {
                result.add(build.get(i));
            } else if (!buildMatched.get(i) && (kind == JoinKind.RIGHT || kind == JoinKind.FULL)) {
                result.add(concat(row(null, null), build.get(i)));
            }
        }
        return result;
    }

    private static Boolean holds(List<Object> left, List<Object> right, List<JoinKey> keys, boolean residual) {
        boolean unknown = false;
        for (JoinKey key : keys) {
            Object probeKey = left.get(key.probeChannel());
            Object buildKey = right.get(key.buildChannel());
            if (!key.nullsMatch() && (probeKey == null || buildKey == null)) {
                unknown = true;
            } else if (!Objects.equals(probeKey, buildKey)) {
                return false;
            }
        }
        if (residual && (left.get(VALUE) == null || right.get(VALUE) == null)) {
            unknown = true;
        } else if (residual && (Long) left.get(VALUE) >= (Long) right.get(VALUE)) {
            return false;
        }
        return unknown ? null : true;
    }

    private static List<Object> concat(List<Object> left, List<Object> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }

    private static List<String> sorted(List<List<Object>> rows) {
        return rows.stream().map(String::valueOf).sorted().toList();
    }
}
