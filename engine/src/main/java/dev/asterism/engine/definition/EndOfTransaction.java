package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import java.util.List;

/** Carries out the {@code ON COMMIT} of temporary tables, as the last change of each transaction. */
final class EndOfTransaction {
    private EndOfTransaction() {}

    static void register(Execution execution, long tableId, TableElement.OnCommit action) {
        execution.session().transactions().beforeCommits(tableId, transaction -> apply(transaction, tableId, action));
    }

    private static void apply(Transaction transaction, long tableId, TableElement.OnCommit action) {
        TableDefinition table;
        try (Snapshot snapshot = transaction.snapshot()) {
            table = snapshot.catalog().table(tableId);
            if (action == TableElement.OnCommit.DELETE_ROWS
                    && snapshot.data(tableId).rowCount() == 0) {
                return;
            }
        }
        if (action == TableElement.OnCommit.DROP) {
            transaction.changeCatalog(
                    catalog -> Dependencies.drop(catalog, List.of(table), new Cascade(true, notice -> {})));
            return;
        }
        try (TableChange change = transaction.replace(table)) {
            change.finish();
        }
    }
}
