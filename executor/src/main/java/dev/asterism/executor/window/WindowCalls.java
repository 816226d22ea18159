package dev.asterism.executor.window;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;

/** The calls of a window, computed over whole partitions that are in memory. Threads may share it. */
final class WindowCalls {
    static final String OWNER = "window";

    final WindowExec node;
    final List<FrameRule> frameRules;
    final Run run;

    WindowCalls(WindowExec node, Run run) {
        this.node = node;
        this.run = run;
        frameRules = node.calls().stream()
                .map(call -> new FrameRule(call, run.evaluation()))
                .toList();
    }

    /** A column for each call, which stays reserved. */
    Batch compute(SortedRows input, Reservation memory) {
        List<FlatVector> columns = new ArrayList<>();
        try (Partitions partitions = new Partitions(node, input, memory, run)) {
            for (int i = 0; i < node.calls().size(); i++) {
                run.checkCancelled();
                FlatVector column = compute(node.calls().get(i), frameRules.get(i), partitions);
                partitions.releaseScratch();
                memory.grow(column.retainedBytes());
                columns.add(column);
            }
        }
        return Batch.of(input.size(), columns);
    }

    private static FlatVector compute(WindowCall call, FrameRule rule, Partitions partitions) {
        return switch (call.call().function()) {
            case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist" ->
                Ranking.rank(call.call().function(), partitions);
            case "ntile" -> Ranking.ntile(call.call(), partitions);
            case "lag", "lead" -> new Navigation(call, partitions).shift();
            case "first_value", "last_value", "nth_value" ->
                new Navigation(call, partitions).pick(rule.frames(partitions));
            default -> FramedAggregate.compute(call.call(), rule.frames(partitions), partitions);
        };
    }
}
