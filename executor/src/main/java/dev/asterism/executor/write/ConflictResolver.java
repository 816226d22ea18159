package dev.asterism.executor.write;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Selector;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.lookup.FetchedColumn;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.executor.plan.WriteExec.Action;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.KeyIndex;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out {@code ON CONFLICT}: turns rows to insert into inserts, updates or nothing. Rows are looked up a batch at
 * a time, and decided in their order, so a row also conflicts with those that the statement wrote before it.
 */
final class ConflictResolver {
    private static final long NO_ROW = -1;
    private static final int ROWS_TESTED_AT_ONCE = 4096;

    /** One key: its index of stored rows, and the values that this statement has written. */
    private static final class Arbiter {
        final KeyIndex stored;
        final int[] channels;
        final KeyBatch keys;
        final KeyTable seen;
        final BitSet written = new BitSet();
        int[] ids = {};

        /** Of a partial index, the rows that it is about. */
        final @Nullable Selector condition;

        final Function<LongVector, Batch> fetch;
        final BitSet applies = new BitSet();

        Arbiter(
                TableDefinition table,
                KeyDefinition key,
                TableData data,
                @Nullable Selector condition,
                Reservation memory) {
            this.condition = condition;
            fetch = rowIds -> FetchedColumn.rows(table, data, rowIds);
            List<DataType> types =
                    key.columnIds().stream().map(id -> table.column(id).type()).toList();
            stored = data.index(key);
            channels = key.columnIds().stream().mapToInt(table::position).toArray();
            keys = new KeyBatch(types);
            seen = new KeyTable(types, memory);
        }

        void look(Batch rows, long[] storedRows) {
            List<FlatVector> probes =
                    Arrays.stream(channels).mapToObj(rows::flatColumn).toList();
            if (condition == null) {
                applies.set(0, rows.rowCount());
                stored.find(probes, (probe, rowId) -> storedRows[probe] = rowId);
            } else {
                lookAmongMeeting(condition, rows, probes, storedRows);
            }
            keys.load(rows, channels);
            ids = new int[rows.rowCount()];
            seen.findOrAdd(keys, ids);
        }

        private void lookAmongMeeting(Selector where, Batch rows, List<FlatVector> probes, long[] storedRows) {
            applies.clear();
            Arrays.stream(meeting(where, rows)).forEach(applies::set);
            IntStream.Builder foundFor = IntStream.builder();
            LongStream.Builder found = LongStream.builder();
            stored.find(probes, (probe, rowId) -> {
                if (applies.get(probe)) {
                    foundFor.add(probe);
                    found.add(rowId);
                }
            });
            int[] owners = foundFor.build().toArray();
            long[] rowIds = found.build().toArray();
            for (int from = 0; from < rowIds.length; from += ROWS_TESTED_AT_ONCE) {
                long[] some = Arrays.copyOfRange(rowIds, from, Math.min(rowIds.length, from + ROWS_TESTED_AT_ONCE));
                for (int place : meeting(where, fetch.apply(LongVector.of(some)))) {
                    storedRows[owners[from + place]] = some[place];
                }
            }
        }

        private static int[] meeting(Selector where, Batch rows) {
            int[] passing = new int[rows.rowCount()];
            return Arrays.copyOf(passing, where.select(rows, passing));
        }

        boolean wasWritten(int row) {
            return applies.get(row) && !keys.hasNull(row) && written.get(ids[row]);
        }

        void noteWritten(int row) {
            if (applies.get(row)) {
                written.set(ids[row]);
            }
        }
    }

    private final TableDefinition table;
    private final TableData data;
    private final RowPolicies policies;
    private final List<Arbiter> arbiters;
    private final List<Evaluator> newRow;
    private final @Nullable Selector condition;

    ConflictResolver(
            WriteExec.OnConflict plan,
            WriteExec.Rules rules,
            TableDefinition table,
            TableData data,
            RowPolicies policies,
            Run run) {
        Reservation memory = run.reserve("ON CONFLICT");
        this.table = table;
        this.data = data;
        this.policies = policies;
        this.arbiters = table.keys().stream()
                .filter(key -> plan.keyNames().contains(key.name()))
                .map(key -> new Arbiter(
                        table, key, data, selector(rules.keyConditions().get(key.name()), run), memory))
                .toList();
        this.newRow = plan.newRow().stream()
                .map(value -> Evaluators.evaluator(value, run.evaluation()))
                .toList();
        this.condition = selector(plan.condition(), run);
    }

    private static @Nullable Selector selector(@Nullable Expression condition, Run run) {
        return condition == null ? null : Evaluators.selector(condition, run.evaluation());
    }

    /** Changes in the form that {@link WriteExec.Kind#MERGE} takes. */
    Batch resolve(Batch rows) {
        long[] storedRows = new long[rows.rowCount()];
        Arrays.fill(storedRows, NO_ROW);
        arbiters.forEach(arbiter -> arbiter.look(rows, storedRows));
        int[] updated = rowsToUpdate(rows, storedRows);
        Batch pairs = pairs(rows, storedRows, updated);
        List<FlatVector> updates = updated.length == 0
                ? List.of()
                : newRow.stream().map(value -> value.evaluate(pairs).flatten()).toList();

        List<VectorBuilder> changes = new ArrayList<>();
        Stream.concat(
                        Stream.of(Layout.LONG, Layout.LONG),
                        table.columns().stream().map(column -> column.type().layout()))
                .forEach(layout -> changes.add(new VectorBuilder(layout, rows.rowCount())));
        int nextUpdate = 0;
        for (int row = 0; row < rows.rowCount(); row++) {
            boolean isUpdate = nextUpdate < updated.length && updated[nextUpdate] == row;
            if (isRepeat(row) || (storedRows[row] != NO_ROW && !isUpdate)) {
                continue;
            }
            for (Arbiter arbiter : arbiters) {
                arbiter.noteWritten(row);
            }
            changes.get(0).appendLong((isUpdate ? Action.UPDATE : Action.INSERT).code());
            changes.get(1).appendLong(storedRows[row]);
            for (int column = 0; column < table.columns().size(); column++) {
                changes.get(2 + column)
                        .append(isUpdate ? updates.get(column) : rows.flatColumn(column), isUpdate ? nextUpdate : row);
            }
            nextUpdate += isUpdate ? 1 : 0;
        }
        return Batch.of(
                changes.get(0).size(),
                changes.stream().map(VectorBuilder::build).toList());
    }

    private boolean isRepeat(int row) {
        for (Arbiter arbiter : arbiters) {
            if (arbiter.wasWritten(row)) {
                if (!newRow.isEmpty()) {
                    throw new AsterismException(
                            SqlState.CARDINALITY_VIOLATION,
                            "ON CONFLICT DO UPDATE cannot change a row of \"%s\" twice; the new rows repeat a key"
                                    .formatted(table.name()));
                }
                return true;
            }
        }
        return false;
    }

    private int[] rowsToUpdate(Batch rows, long[] storedRows) {
        int[] conflicting = IntStream.range(0, newRow.isEmpty() ? 0 : rows.rowCount())
                .filter(row -> storedRows[row] != NO_ROW)
                .toArray();
        // This comes first, or the statement's own expressions could tell of a hidden row.
        if (conflicting.length > 0 && policies.check(WriteExec.Stage.TO_UPDATE)) {
            policies.verify(
                    WriteExec.Stage.TO_UPDATE,
                    FetchedColumn.rows(table, data, LongVector.of(storedRows).gather(conflicting, conflicting.length)));
        }
        if (condition == null || conflicting.length == 0) {
            return conflicting;
        }
        int[] passing = new int[conflicting.length];
        int count = condition.select(pairs(rows, storedRows, conflicting), passing);
        return Rows.gather(conflicting, passing, count);
    }

    /** Stored rows beside the new ones that they conflict with. */
    private Batch pairs(Batch rows, long[] storedRows, int[] selected) {
        LongVector rowIds = LongVector.of(storedRows).gather(selected, selected.length);
        return FetchedColumn.rows(table, data, rowIds).beside(rows.select(selected, selected.length));
    }
}
