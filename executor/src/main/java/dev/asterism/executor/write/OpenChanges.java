package dev.asterism.executor.write;

import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The changes of all the writes of one statement. They take effect together, when the outermost write ends. */
final class OpenChanges {
    private final Map<Long, Target> targets = new HashMap<>();
    private final Map<Long, WriteExec.Rules> rules = new HashMap<>();
    private @Nullable TableChange first;
    private @Nullable Catalog catalog;
    private int depth;
    private boolean hasStages;

    /** One table's change, and the rows that it has changed already. */
    record Target(TableChange change, RowIdSet changedRows) {}

    static OperatorFactory during(Run run, Function<OpenChanges, OperatorFactory> work) {
        OpenChanges changes = run.shared(OpenChanges.class, OpenChanges.class, OpenChanges::new);
        changes.depth++;
        try {
            OperatorFactory rows = work.apply(changes);
            if (changes.depth == 1 && changes.first != null) {
                changes.finish(changes.first, run);
            }
            return rows;
        } finally {
            if (--changes.depth == 0 && changes.first != null) {
                changes.first.close();
            }
        }
    }

    Target of(WriteExec write, Catalog tables, Transaction transaction, Run run) {
        catalog = tables;
        rules.putAll(write.rules());
        return targets.computeIfAbsent(write.tableId(), id -> {
            TableChange change = first == null ? transaction.change(id) : first.alongside(id);
            first = first == null ? change : first;
            return new Target(change, new RowIdSet(run.reserve("write")));
        });
    }

    private void finish(TableChange all, Run run) {
        all.finish((reference, action, rows, parentValues) -> {
            ForeignKeyDefinition key = reference.foreignKey();
            RowRules ofChild = new RowRules(
                    reference.child(),
                    Objects.requireNonNull(rules.get(reference.child().id())),
                    run.evaluation());
            return ofChild.follow(
                    Objects.requireNonNull(catalog).table(key.parentTableId()), key, action, rows, parentValues);
        });
    }

    void noteStages() {
        hasStages = true;
    }

    /** Whether several writes may name one row. */
    boolean hasStages() {
        return hasStages;
    }
}
