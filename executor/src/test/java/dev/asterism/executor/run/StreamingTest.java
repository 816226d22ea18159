package dev.asterism.executor.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.RowWindow;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StreamingTest {
    private static final List<DataType> ONE_NUMBER = List.of(DataType.BIGINT);
    private static final int BATCH_ROWS = 1024;

    @AutoClose
    private final TestPlans plans = new TestPlans();

    private final AtomicInteger batchesMade = new AtomicInteger();
    private final AtomicInteger openSources = new AtomicInteger();

    @Test
    void keepsTheOrderOfMorselsOnManyThreads() {
        List<List<Object>> rows = IntStream.range(0, 5000)
                .mapToObj(i -> List.<Object>of((long) i))
                .toList();

        assertThat(plans.rows(TestPlans.table(ONE_NUMBER, rows), 4, 7)).isEqualTo(rows);
    }

    @Test
    void anUnreadResultParksItsWorkersAfterABoundedWayAhead() throws InterruptedException {
        try (BatchReader reader = open(sources("endless", "endless", "endless"))) {
            assertThat(reader.next()).isNotNull();
            plans.workers.shutdown();

            assertThat(plans.workers.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
            assertThat(batchesMade.get()).isLessThan(40);
            for (int i = 0; i < 100; i++) {
                assertThat(reader.next()).as("read on with no worker").isNotNull();
            }
        }
        assertThat(openSources).hasValue(0);
    }

    @Test
    void aFailureInRowsThatTheLimitLeavesUnreadIsNotRaised() {
        RowWindow limit = new RowWindow(null, new Literal(50L * BATCH_ROWS, DataType.BIGINT));
        int rows = 0;
        try (BatchReader reader = open(new LimitExec(sources("endless", "broken"), limit))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rows += batch.rowCount();
            }
            assertThat(openSources).hasValue(0);
        }
        assertThat(rows).isEqualTo(50 * BATCH_ROWS);
    }

    @Test
    void aFailureReleasesTheRun() {
        BatchReader reader = open(sources("broken", "endless"));

        assertThatThrownBy(reader::next).hasMessage("broken");
        assertThat(openSources).hasValue(0);
    }

    @Test
    void aCancelStopsTheReader() {
        BatchReader reader = open(sources("endless", "endless"));
        assertThat(reader.next()).isNotNull();
        plans.cancel.cancel();

        assertThatThrownBy(reader::next).hasMessageContaining("cancelled");
        assertThat(openSources).hasValue(0);
    }

    @Test
    void aBuildSideBeyondTheBudgetFailsAlone() {
        PhysicalPlan join =
                new HashJoinExec(JoinKind.INNER, sources("endless"), sources("endless", "endless"), List.of(), null);

        assertThatThrownBy(() -> open(join))
                .isInstanceOfSatisfying(
                        AsterismException.class, e -> assertThat(e.state()).isEqualTo(SqlState.OUT_OF_MEMORY));
        assertThat(openSources).hasValue(0);
    }

    private static PhysicalPlan sources(String... names) {
        return new UnionAllExec(Stream.of(names)
                .<PhysicalPlan>map(name -> new ExternalScanExec(name, ONE_NUMBER))
                .toList());
    }

    private BatchReader open(PhysicalPlan plan) {
        return plans.open(plan, 3, BATCH_ROWS, this::source);
    }

    private BatchReader source(String name) {
        openSources.incrementAndGet();
        return new BatchReader() {
            @Override
            public Batch next() {
                if (name.equals("broken")) {
                    throw new AsterismException(SqlState.IO_ERROR, name);
                }
                batchesMade.incrementAndGet();
                return Batch.of(BATCH_ROWS, LongVector.of(new long[BATCH_ROWS]));
            }

            @Override
            public void close() {
                openSources.decrementAndGet();
            }
        };
    }
}
