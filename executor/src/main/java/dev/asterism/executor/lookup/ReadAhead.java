package dev.asterism.executor.lookup;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An input of which the first rows were read, on all the run's threads, to learn whether there are few. It gives the same
 * rows as the input would have, and nothing is computed twice.
 */
final class ReadAhead implements OperatorFactory {
    /** The share of a statement's memory that the rows may take. */
    private static final int MEMORY_SHARE = 4;

    private final OperatorFactory input;
    private final long rowLimit;
    private final Reservation memory;

    // Guarded by this object's monitor.
    private final List<Morsel> begun = new ArrayList<>();
    private final Set<FlatVector> dictionaries = new HashSet<>();
    private long rows;
    private long bytes;
    private boolean stopped;

    /** What was read of a morsel, and the operator that has the rest of it, if any. */
    private static final class Morsel {
        final int number;
        final ArrayDeque<Batch> batches = new ArrayDeque<>(1);

        @Nullable
        Operator rest;

        Morsel(int number) {
            this.number = number;
        }
    }

    /** Takes over the input, and reads until it ends, passes the limit or fills its share of memory. */
    ReadAhead(OperatorFactory input, long rowLimit, Run run) {
        this.input = input;
        this.rowLimit = rowLimit;
        this.memory = run.reserve("lookup join");
        List<Operator> operators = new ArrayList<>();
        while (operators.size() < Math.min(run.threads(), input.morselCount())) {
            operators.add(input.newOperator());
        }
        run.parallel(operators.size(), lane -> read(operators.get(lane), run));
        if (!stopped) {
            // The batches are read, and each would only wake a thread for a few rows if it stayed a morsel.
            input.close();
            Morsel all = new Morsel(0);
            begun.forEach(morsel -> all.batches.addAll(morsel.batches));
            if (rows <= run.batchRows()) {
                begun.clear();
                begun.add(all);
            } else {
                begun.removeIf(morsel -> morsel.batches.isEmpty());
            }
        }
    }

    private void read(Operator operator, Run run) {
        for (Morsel morsel = claim(); morsel != null; morsel = claim()) {
            operator.start(morsel.number);
            for (Batch batch = operator.next(); batch != null; batch = operator.next()) {
                run.checkCancelled();
                if (batch.rowCount() > 0) {
                    morsel.batches.add(batch);
                    for (int channel = 0; channel < batch.columnCount(); channel++) {
                        batch.column(channel);
                    }
                    if (!admit(batch)) {
                        morsel.rest = operator;
                        return;
                    }
                }
            }
        }
    }

    private synchronized @Nullable Morsel claim() {
        if (stopped || begun.size() == input.morselCount()) {
            return null;
        }
        Morsel morsel = new Morsel(begun.size());
        begun.add(morsel);
        return morsel;
    }

    /** Counts a batch, and tells whether to read on. Batches share dictionaries, so each counts once. */
    private synchronized boolean admit(Batch batch) {
        long more = batch.retainedBytes();
        for (int channel = 0; channel < batch.columnCount(); channel++) {
            if (batch.column(channel) instanceof DictionaryVector coded && !dictionaries.add(coded.dictionary())) {
                more -= coded.dictionary().retainedBytes();
            }
        }
        rows += batch.rowCount();
        bytes += more;
        stopped |= rows > rowLimit || bytes > memory.limit() / MEMORY_SHARE || !memory.tryGrow(more);
        return !stopped;
    }

    synchronized boolean isComplete() {
        return !stopped;
    }

    synchronized boolean hasTooManyRows() {
        return rows > rowLimit;
    }

    synchronized long rowsRead() {
        return rows;
    }

    /** How many rows the input has, if its other morsels are like those begun. */
    synchronized double likelyRows() {
        return (double) rows * input.morselCount() / Math.max(1, begun.size());
    }

    @Override
    public synchronized int morselCount() {
        return stopped ? input.morselCount() : begun.size();
    }

    @Override
    public Operator newOperator() {
        Operator unread = morselCount() > begun.size() ? input.newOperator() : null;
        return new Operator() {
            private Morsel morsel = new Morsel(0);

            @Override
            public void start(int number) {
                if (number < begun.size()) {
                    morsel = begun.get(number);
                } else {
                    morsel = new Morsel(number);
                    morsel.rest = unread;
                    Objects.requireNonNull(unread).start(number);
                }
            }

            @Override
            public @Nullable Batch next() {
                Batch batch = morsel.batches.poll();
                return batch != null || morsel.rest == null ? batch : morsel.rest.next();
            }
        };
    }

    @Override
    public void close() {
        memory.close();
        input.close();
    }
}
