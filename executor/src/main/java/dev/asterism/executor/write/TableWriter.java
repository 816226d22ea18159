package dev.asterism.executor.write;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.lookup.FetchedColumn;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.executor.plan.WriteExec.Action;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.constraint.NotNulls;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link WriteExec} as it opens, so a write has finished before its result is read. Rows are written in
 * the order of the input, while workers compute the next ones.
 */
public final class TableWriter {
    private static final int FIRST_COLUMN = 2;

    private final WriteExec plan;
    private final Run run;
    private final Catalog catalog;
    private final OpenChanges statement;
    private final TableChange change;
    private final TableDefinition table;
    private final TableData before;
    private final RowRules rules;
    private final RowPolicies policies;
    private final @Nullable ConflictResolver conflicts;
    private final RowIdSet changedRows;
    private final List<Evaluator> returning;
    private final RowStore returned;
    private long count;

    private TableWriter(WriteExec plan, Run run, Transaction transaction, Snapshot snapshot, OpenChanges changes) {
        this.plan = plan;
        this.run = run;
        this.catalog = snapshot.catalog();
        this.statement = changes;
        OpenChanges.Target target = changes.of(plan, catalog, transaction, run);
        this.change = target.change();
        this.table = snapshot.catalog().table(plan.tableId());
        this.before = snapshot.data(plan.tableId());
        this.rules = rulesOf(table);
        this.policies = new RowPolicies(plan, run);
        this.conflicts = plan.onConflict() == null
                ? null
                : new ConflictResolver(plan.onConflict(), plan.rulesOf(table.id()), table, before, policies, run);
        this.changedRows = target.changedRows();
        this.returning = plan.returning().stream()
                .map(value -> Evaluators.evaluator(value, run.evaluation()))
                .toList();
        this.returned = new RowStore(run.tempFile(), run.reserve("result of RETURNING"));
    }

    public static OperatorFactory open(WriteExec plan, Run run, Transaction transaction) {
        // The run's own snapshot may be older than the table, as in CREATE TABLE AS.
        try (Snapshot snapshot = transaction.snapshot()) {
            return OpenChanges.during(
                    run, changes -> new TableWriter(plan, run, transaction, snapshot, changes).writeAll());
        }
    }

    private OperatorFactory writeAll() {
        if (plan.kind() == WriteExec.Kind.DELETE && returning.isEmpty()) {
            // Marks have no order, so each thread hands in its own as it finds them.
            run.<Sink>drain(run.open(plan.input()), () -> (batch, morsel) -> {
                LongVector rowIds = (LongVector) batch.flatColumn(1);
                synchronized (this) {
                    deleteOnce(rowIds);
                }
            });
        } else {
            try (BatchReader input = run.stream(run.open(plan.input()))) {
                for (Batch batch = input.next(); batch != null; batch = input.next()) {
                    run.checkCancelled();
                    write(batch);
                }
            }
        }
        return returning.isEmpty()
                ? new BatchesFactory(List.of(Batch.of(1, LongVector.of(count))), returned::close)
                : returned.consume();
    }

    private void write(Batch input) {
        if (plan.kind() != WriteExec.Kind.INSERT) {
            apply(input);
            return;
        }
        Batch rows = complete(input, row -> true);
        policies.verify(WriteExec.Stage.INSERTED, rows);
        if (conflicts == null) {
            insert(rows, Batch.of(rows.rowCount()));
        } else {
            verifyProposed(rows);
            apply(conflicts.resolve(rows));
        }
    }

    private void deleteOnce(LongVector rowIds) {
        delete(
                namesEachRowOnce(plan.input()) && !statement.hasStages() ? rowIds : changedRows.addAll(rowIds),
                Batch.of(0));
    }

    /** A join may give a row several times; a filtered scan cannot. */
    private static boolean namesEachRowOnce(PhysicalPlan rows) {
        return rows instanceof ScanExec
                || rows instanceof ParameterizedLookupExec
                || ((rows instanceof ProjectExec || rows instanceof FilterExec)
                        && namesEachRowOnce(rows.inputs().get(0)));
    }

    /** A row must be fit for the table even if a conflict keeps it out. */
    private void verifyProposed(Batch rows) {
        for (int channel = 0; channel < table.columns().size(); channel++) {
            if (rows.column(channel).mayHaveNulls()) {
                NotNulls.check(table, table.columns().get(channel), rows.flatColumn(channel));
            }
        }
        rules.verify(rows);
    }

    private void apply(Batch changes) {
        long[] actions = ((LongVector) changes.flatColumn(0)).values();
        LongVector rowIds = (LongVector) changes.flatColumn(1);
        int[] deleted = new int[changes.rowCount()];
        int[] updated = new int[changes.rowCount()];
        int[] written = new int[changes.rowCount()];
        int deletedCount = 0;
        int updatedCount = 0;
        int writtenCount = 0;
        for (int row = 0; row < changes.rowCount(); row++) {
            if (actions[row] == Action.INSERT.code()) {
                written[writtenCount++] = row;
            } else if (!changedRows.add(rowIds.values()[row])) {
                refuseRepeatInMerge();
            } else if (actions[row] == Action.DELETE.code()) {
                deleted[deletedCount++] = row;
            } else {
                updated[updatedCount++] = row;
                written[writtenCount++] = row;
            }
        }
        if (plan.kind() == WriteExec.Kind.MERGE) {
            verifyStored(WriteExec.Stage.TO_UPDATE, rowIds, updated, updatedCount);
            verifyStored(WriteExec.Stage.TO_DELETE, rowIds, deleted, deletedCount);
        }
        int firstCarried = FIRST_COLUMN
                + (plan.kind() == WriteExec.Kind.DELETE ? 0 : table.columns().size());
        Batch carried = changes.project(Rows.range(firstCarried, changes.columnCount() - firstCarried));
        if (deletedCount > 0) {
            delete(rowIds.gather(deleted, deletedCount), carried.select(deleted, deletedCount));
        }
        if (writtenCount > 0) {
            change.supersede(rowIds.gather(updated, updatedCount));
            Batch rows =
                    changes.project(Rows.range(FIRST_COLUMN, table.columns().size()));
            Batch complete = complete(
                    writtenCount == rows.rowCount() ? rows : rows.select(written, writtenCount),
                    row -> actions[written[row]] == Action.INSERT.code());
            policies.verify(WriteExec.Stage.INSERTED, complete, row -> actions[written[row]] == Action.INSERT.code());
            policies.verify(WriteExec.Stage.UPDATED, complete, row -> actions[written[row]] != Action.INSERT.code());
            if (updatedCount > 0) {
                int[] places = IntStream.range(0, writtenCount)
                        .filter(row -> actions[written[row]] != Action.INSERT.code())
                        .toArray();
                change.noteUpdates(rowIds.gather(updated, updatedCount), complete.select(places, updatedCount));
            }
            insert(complete, carried.select(written, writtenCount));
        }
    }

    private void verifyStored(WriteExec.Stage stage, LongVector rowIds, int[] rows, int rowCount) {
        if (rowCount > 0 && policies.check(stage)) {
            policies.verify(stage, FetchedColumn.rows(table, before, rowIds.gather(rows, rowCount)));
        }
    }

    private void delete(LongVector rowIds, Batch carried) {
        if (rowIds.size() > 0) {
            change.delete(rowIds);
            report(FetchedColumn.rows(table, before, rowIds), carried);
        }
    }

    private void refuseRepeatInMerge() {
        if (plan.kind() == WriteExec.Kind.MERGE) {
            throw new AsterismException(
                    SqlState.CARDINALITY_VIOLATION,
                    "MERGE cannot change a row of \"%s\" twice; several source rows match it".formatted(table.name()));
        }
    }

    private void insert(Batch rows, Batch carried) {
        rules.verify(rows);
        change.insert(rows);
        report(rows, carried);
    }

    private void report(Batch stored, Batch carried) {
        count += stored.rowCount();
        if (!returning.isEmpty()) {
            Batch rows = stored.beside(carried);
            Batch values = Batch.of(
                    rows.rowCount(),
                    returning.stream()
                            .map(value -> value.evaluate(rows).flatten())
                            .toList());
            returned.append(values);
        }
    }

    /** Fills in the identity columns of the rows that are inserted, and the generated columns of all. */
    private Batch complete(Batch rows, IntPredicate isInserted) {
        return rules.generate(Identities.number(rows, isInserted, table, catalog, run.evaluation()));
    }

    private RowRules rulesOf(TableDefinition written) {
        return new RowRules(written, plan.rulesOf(written.id()), run.evaluation());
    }
}
