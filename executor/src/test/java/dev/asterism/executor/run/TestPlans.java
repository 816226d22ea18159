package dev.asterism.executor.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.lookup.ExternalLookups;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Values;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs plans over rows that a test gives, with no store. */
final class TestPlans implements AutoCloseable {
    final MemoryBudget memory = new MemoryBudget(256 << 20);
    final CancelFlag cancel = new CancelFlag();
    final ExecutorService workers = Executors.newFixedThreadPool(3);

    /** The rows as several morsels. */
    static PhysicalPlan table(List<DataType> types, List<List<Object>> rows) {
        List<PhysicalPlan> parts = new ArrayList<>();
        int partRows = rows.size() / 5 + 1;
        for (int from = 0; from <= rows.size(); from += partRows) {
            parts.add(new ValuesExec(
                    types,
                    rows.subList(from, Math.min(rows.size(), from + partRows)).stream()
                            .map(row -> IntStream.range(0, types.size())
                                    .<Expression>mapToObj(i -> new Literal(row.get(i), types.get(i)))
                                    .toList())
                            .toList()));
        }
        return new UnionAllExec(parts);
    }

    BatchReader open(PhysicalPlan plan, int threads, int batchRows, Function<String, BatchReader> sources) {
        EvaluationContext context =
                new EvaluationContext(List.of(), ZoneOffset.UTC, Instant.EPOCH, "test", "public", cancel::check);
        return new PlanRunner(workers)
                .open(
                        plan,
                        new Bindings(
                                null,
                                null,
                                context,
                                scan -> sources.apply(scan.source()),
                                ExternalLookups.NONE,
                                memory,
                                cancel,
                                threads,
                                batchRows));
    }

    List<List<Object>> rows(PhysicalPlan plan, int threads, int batchRows) {
        List<List<Object>> rows = new ArrayList<>();
        List<DataType> types = plan.types();
        try (BatchReader reader = open(plan, threads, batchRows, name -> null)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (int channel = 0; channel < types.size(); channel++) {
                        values.add(Values.read(types.get(channel), batch.flatColumn(channel), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    @Override
    public void close() {
        workers.shutdownNow();
        assertThat(memory.used()).as("memory left reserved").isZero();
    }
}
