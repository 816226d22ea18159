package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.EvaluatorList;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a build side that gives rows the same number exactly if they agree in some values. A row is numbered when it
 * is first read, so its text is hashed once, however many probe rows match it. Where one of the values nearly identifies
 * the rows, as a customer's id does, the others are looked at only for the few rows that share it. Threads may share it.
 */
public final class RowNumbers implements ColumnSource {
    private static final int SAMPLE_ROWS = 512;
    private static final double NEARLY_ALL = 0.9;
    private static final int BEING_NUMBERED = -1;

    private final BuildRows rows;
    private final List<Expression> values;
    private final Run run;

    /** Each row's number plus one, or at most 0 while it has none. It is written under the lock, and may be read without. */
    private final int[] numbers;

    private final int[] rowOfNumber;
    private int numberCount;

    /** What left the numbering half done. Every later attempt ends with it too. */
    private @Nullable RuntimeException failure;

    private final @Nullable Table byOneValue;
    private final Table byAllValues;

    /** The entries of {@link #byOneValue} whose first row has been put in the other table. */
    private final BitSet contested = new BitSet();

    /** The count includes an outer join's row of NULLs. The caller has reserved the memory. */
    RowNumbers(BuildRows rows, int rowCount, List<Expression> values, Run run) {
        this.rows = rows;
        this.values = values;
        this.run = run;
        numbers = new int[rowCount];
        rowOfNumber = new int[rowCount];
        byAllValues = new Table(values);
        byOneValue = values.stream()
                .filter(value -> values.size() > 1 && value instanceof Column)
                .sorted(Comparator.comparing(value -> value.type().layout() != Layout.LONG))
                .filter(this::nearlyIdentifiesRows)
                .findFirst()
                .map(value -> new Table(List.of(value)))
                .orElse(null);
    }

    private boolean nearlyIdentifiesRows(Expression value) {
        int[] sample = Rows.range(0, Math.min(SAMPLE_ROWS, numbers.length));
        Table trial = new Table(List.of(value));
        trial.enter(sample, sample.length);
        return trial.keys.size() > NEARLY_ALL * sample.length;
    }

    @Override
    public Vector load() {
        return gather(Rows.range(0, numbers.length), numbers.length);
    }

    @Override
    public Vector gather(int[] wanted, int count) {
        long[] found = new long[count];
        if (!read(wanted, found)) {
            number(wanted, found);
            read(wanted, found);
        }
        return new LongVector(found, count, null);
    }

    /** Whether every row had a number. The others get a negative one. */
    private boolean read(int[] wanted, long[] found) {
        int missing = 0;
        for (int i = 0; i < found.length; i++) {
            int number = numbers[wanted[i]] - 1;
            found[i] = number;
            missing |= number;
        }
        return missing >= 0;
    }

    private synchronized void number(int[] wanted, long[] found) {
        if (failure != null) {
            throw failure;
        }
        int[] fresh = new int[found.length];
        int count = 0;
        for (int i = 0; i < found.length; i++) {
            if (found[i] < 0 && numbers[wanted[i]] == 0) {
                numbers[wanted[i]] = BEING_NUMBERED;
                fresh[count++] = wanted[i];
            }
        }
        try {
            numberNew(fresh, count);
        } catch (RuntimeException thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    private void numberNew(int[] fresh, int count) {
        int[] unsettled = fresh;
        int unsettledCount = count;
        if (byOneValue != null) {
            unsettled = new int[2 * count];
            unsettledCount = 0;
            int[] entries = byOneValue.enter(fresh, count);
            int[] later = new int[count];
            int laterCount = 0;
            int[] firsts = Rows.gather(byOneValue.firstRows, entries, count);
            for (int i = 0; i < count; i++) {
                if (firsts[i] == fresh[i]) {
                    giveNumber(fresh[i]);
                } else {
                    later[laterCount++] = i;
                }
            }
            BitSet doubtful = mayDiffer(Rows.gather(firsts, later, laterCount), Rows.gather(fresh, later, laterCount));
            for (int place = 0; place < laterCount; place++) {
                int i = later[place];
                if (!doubtful.get(place)) {
                    numbers[fresh[i]] = numbers[firsts[i]];
                    continue;
                }
                if (!contested.get(entries[i])) {
                    contested.set(entries[i]);
                    unsettled[unsettledCount++] = firsts[i];
                }
                unsettled[unsettledCount++] = fresh[i];
            }
        }
        int[] entries = byAllValues.enter(unsettled, unsettledCount);
        for (int i = 0; i < unsettledCount; i++) {
            int first = byAllValues.firstRows[entries[i]];
            if (numbers[first] <= 0) {
                giveNumber(first);
            }
            numbers[unsettled[i]] = numbers[first];
        }
    }

    /** Compares pairs of rows without reading text. Rows that repeat one row of an earlier join have the same addresses. */
    private BitSet mayDiffer(int[] first, int[] second) {
        BitSet channels = new BitSet();
        values.forEach(value -> channels.or(Expressions.channels(value)));
        BitSet doubtful = new BitSet();
        channels.stream().forEach(channel -> {
            LongVector left = rows.integers(channel, first, first.length);
            LongVector right = rows.integers(channel, second, second.length);
            for (int i = 0; i < first.length; i++) {
                if (left == null
                        || right == null
                        || left.values()[i] != right.values()[i]
                        || left.isNull(i) != right.isNull(i)) {
                    doubtful.set(i);
                }
            }
        });
        return doubtful;
    }

    private void giveNumber(int row) {
        rowOfNumber[numberCount++] = row;
        numbers[row] = numberCount;
    }

    /** One of the values, by its position, for each of some numbers; NULL for NULL. It is computed when it is read. */
    public ColumnSource valuesOf(int position, Vector given) {
        return new ColumnSource() {
            @Override
            public Vector load() {
                return compute(values.get(position), (LongVector) given.flatten());
            }

            @Override
            public Vector gather(int[] chosen, int count) {
                return compute(values.get(position), (LongVector)
                        given.gather(chosen, count).flatten());
            }
        };
    }

    private Vector compute(Expression value, LongVector given) {
        int count = given.size();
        if (Bitmaps.count(given.nulls()) == count) {
            return ConstantVector.ofNull(value.type().layout(), count);
        }
        int[] sources = new int[count];
        for (int i = 0; i < count; i++) {
            sources[i] = rowOfNumber[given.isNull(i) ? 0 : (int) given.values()[i]];
        }
        Vector computed = Evaluators.evaluator(value, run.evaluation()).evaluate(rows.select(sources, count));
        if (!given.mayHaveNulls()) {
            return computed;
        }
        FlatVector flat = computed.flatten();
        return flat.withNulls(Bitmaps.or(flat.nulls(), given.nulls(), count));
    }

    /** The distinct combinations of some values, and the first row that had each. */
    private final class Table {
        private final EvaluatorList evaluators;
        private final KeyTable keys;
        private final KeyBatch packed;
        private int[] firstRows = {};

        Table(List<Expression> values) {
            evaluators = new EvaluatorList(values, run.evaluation());
            keys = new KeyTable(Expressions.types(values), Reservation.prepaid());
            packed = new KeyBatch(Expressions.types(values));
        }

        /** Each row's entry. */
        int[] enter(int[] given, int count) {
            int[] entries = new int[count];
            if (count == 0) {
                return entries;
            }
            int next = keys.size();
            packed.load(evaluators.evaluate(rows.select(given, count)), count);
            keys.findOrAdd(packed, entries);
            if (firstRows.length < keys.size()) {
                firstRows = Arrays.copyOf(firstRows, Math.min(numbers.length, 2 * keys.size()));
            }
            for (int i = count - 1; i >= 0; i--) {
                if (entries[i] >= next) {
                    firstRows[entries[i]] = given[i];
                }
            }
            return entries;
        }
    }
}
