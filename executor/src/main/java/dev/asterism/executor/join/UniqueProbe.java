package dev.asterism.executor.join;

import dev.asterism.executor.pipeline.Operator;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A join in which no probe row has two matches, so that a batch maps to a batch. */
final class UniqueProbe implements Operator {
    private final Operator input;
    private final BuildRows build;
    private final JoinIndex.Finder finder;
    private final boolean padded;
    private final boolean allMatch;
    private final boolean returnsPairs;
    private final @Nullable BuildMatches buildMatches;
    private boolean inputEnded;
    private @Nullable BatchReader leftovers;

    /** With {@code allMatch} the input has already dropped the rows with no match. */
    UniqueProbe(Operator input, JoinTable table, boolean allMatch, @Nullable BuildMatches buildMatches) {
        this.buildMatches = buildMatches;
        returnsPairs = table.returnsPairs();
        this.input = input;
        this.allMatch = allMatch;
        build = table.rows();
        finder = table.index().newFinder();
        padded = table.padsProbeRows();
    }

    @Override
    public void start(int morsel) {
        inputEnded = false;
        input.start(morsel);
    }

    @Override
    public @Nullable Batch next() {
        Batch probe = inputEnded ? null : input.next();
        if (probe == null) {
            if (!inputEnded && buildMatches != null) {
                leftovers = buildMatches.endMorsel();
            }
            inputEnded = true;
            return leftovers == null ? null : leftovers.next();
        } else if (probe.rowCount() == 0) {
            return probe;
        } else if (allMatch && buildMatches == null) {
            return probe.beside(new LateLookup(probe).columns());
        }
        int[] matches = finder.find(probe);
        if (buildMatches != null) {
            buildMatches.mark(matches, matches.length);
        }
        if (!returnsPairs) {
            return Batch.empty();
        }
        return padded ? pad(probe, matches) : keepMatched(probe, matches);
    }

    private Batch pad(Batch probe, int[] matches) {
        for (int row = 0; row < matches.length; row++) {
            matches[row] += (matches[row] >> 31) & (build.rowCount() - JoinIndex.NONE);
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
            if (source instanceof AddressedText addressed) {
                return new AddressedText(addressed.text(), column(addressed.addresses()));
            }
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
