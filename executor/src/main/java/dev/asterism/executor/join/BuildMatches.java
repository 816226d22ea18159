package dev.asterism.executor.join;

import dev.asterism.executor.plan.JoinKind;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Remembers which build rows have matched, for the joins that return some of them once the probe side has ended. */
final class BuildMatches {
    private final BuildRows build;
    private final JoinKind kind;
    private final List<DataType> probeTypes;
    private final int batchRows;
    /** Threads only ever write true; counting down {@link #openMorsels} publishes it to the last of them. */
    private final boolean[] matched;

    private final AtomicInteger openMorsels;

    BuildMatches(JoinTable table, List<DataType> probeTypes, int morselCount) {
        this.probeTypes = probeTypes;
        build = table.rows();
        kind = table.kind();
        batchRows = table.batchRows();
        matched = table.matched();
        openMorsels = new AtomicInteger(morselCount);
    }

    /** Skips {@link JoinIndex#NONE}. A row is written only once, since threads that write to one cache line wait for each other. */
    void mark(int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            if (rows[i] != JoinIndex.NONE && !matched[rows[i]]) {
                matched[rows[i]] = true;
            }
        }
    }

    /** Gives the join's remaining rows to whoever ends the last morsel, and null to the others. */
    @Nullable
    BatchReader endMorsel() {
        return openMorsels.decrementAndGet() == 0 ? new Leftovers() : null;
    }

    private final class Leftovers implements BatchReader {
        private int nextRow;

        @Override
        public @Nullable Batch next() {
            boolean wanted = kind == JoinKind.RIGHT_SEMI;
            int[] rows = new int[Math.min(batchRows, matched.length - nextRow)];
            int count = 0;
            for (; nextRow < matched.length && count < rows.length; nextRow++) {
                rows[count] = nextRow;
                count += matched[nextRow] == wanted ? 1 : 0;
            }
            if (count == 0) {
                return null;
            }
            Batch batch = build.select(rows, count);
            return kind == JoinKind.RIGHT || kind == JoinKind.FULL
                    ? BuildRows.nulls(probeTypes, count).beside(batch)
                    : batch;
        }

        @Override
        public void close() {}
    }
}
