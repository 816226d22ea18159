package dev.asterism.executor.join;

import dev.asterism.executor.pipeline.Operator;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** An inner or left join in which no probe row has two matches, so that a batch maps to a batch. */
final class UniqueProbe implements Operator {
    private final Operator input;
    private final BuildRows build;
    private final JoinIndex.Finder finder;
    private final boolean padded;
    private final boolean allMatch;

    /** With {@code allMatch} the input has already dropped the rows with no match. */
    UniqueProbe(Operator input, JoinTable table, boolean allMatch) {
        this.input = input;
        this.allMatch = allMatch;
        build = table.rows();
        finder = table.index().newFinder();
        padded = table.padsProbeRows();
    }

    @Override
    public void start(int morsel) {
        input.start(morsel);
    }

    @Override
    public @Nullable Batch next() {
        Batch probe = input.next();
        if (probe == null || probe.rowCount() == 0) {
            return probe;
        }
        if (allMatch) {
            return probe.beside(new LateLookup(probe).columns());
        }
        int[] matches = finder.find(probe);
        return padded ? pad(probe, matches) : keepMatched(probe, matches);
    }

    private Batch pad(Batch probe, int[] matches) {
        for (int row = 0; row < matches.length; row++) {
            if (matches[row] == JoinIndex.NONE) {
                matches[row] = build.rowCount();
            }
        }
        return probe.beside(build.select(matches, matches.length));
    }

    private Batch keepMatched(Batch probe, int[] matches) {
        int[] rows = new int[matches.length];
        int kept = 0;
        for (int row = 0; row < matches.length; row++) {
            int match = matches[row];
            rows[kept] = row;
            matches[kept] = match;
            kept += ~match >>> 31;
        }
        return (kept == rows.length ? probe : probe.select(rows, kept)).beside(build.select(matches, kept));
    }

    /** Looks a batch's keys up when the first build column is read, which for a join that only filters is never. */
    private final class LateLookup {
        private final Batch probe;
        private int @Nullable [] matches;

        LateLookup(Batch probe) {
            this.probe = probe;
        }

        Batch columns() {
            ColumnSource[] columns = new ColumnSource[build.width()];
            for (int channel = 0; channel < columns.length; channel++) {
                columns[channel] = column(build.source(channel));
            }
            return Batch.of(probe.rowCount(), columns);
        }

        private int[] matches() {
            if (matches == null) {
                matches = finder.find(probe);
            }
            return matches;
        }

        private ColumnSource column(ColumnSource source) {
            return new ColumnSource() {
                @Override
                public Vector load() {
                    return source.gather(matches(), probe.rowCount());
                }

                @Override
                public Vector gather(int[] rows, int count) {
                    return source.gather(Rows.gather(matches(), rows, count), count);
                }
            };
        }
    }
}
