package dev.asterism.executor.write;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.transaction.ChildRows;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What one table's definition does to its new rows, a batch at a time, for one thread. */
final class RowRules {
    private final TableDefinition table;
    private final WriteExec.Rules rules;
    private final EvaluationContext context;
    private final RowChecks checks;
    private final Map<Integer, Evaluator> generated = new HashMap<>();

    RowRules(TableDefinition table, WriteExec.Rules rules, EvaluationContext context) {
        this.table = table;
        this.rules = rules;
        this.context = context;
        this.checks = new RowChecks(table, rules.checks(), context);
        rules.generated().forEach((columnId, value) -> generated.put(columnId, Evaluators.evaluator(value, context)));
    }

    /** The same rows, with their generated columns computed. */
    Batch generate(Batch rows) {
        Batch complete = rows;
        for (Map.Entry<Integer, Evaluator> column : generated.entrySet()) {
            try {
                complete = with(
                        complete,
                        table.position(column.getKey()),
                        column.getValue().evaluate(rows).flatten());
            } catch (AsterismException failure) {
                throw failure.aboutTable(table.schema(), table.name())
                        .aboutColumn(table.column(column.getKey()).name());
            }
        }
        return complete;
    }

    void verify(Batch rows) {
        checks.verify(rows);
    }

    /** See {@link ChildRows#rewrite}. */
    Batch follow(
            TableDefinition parent,
            ForeignKeyDefinition key,
            ForeignKeyDefinition.Action action,
            Batch rows,
            Map<Integer, FlatVector> parentValues) {
        Batch changed = rows;
        for (int i = 0; i < key.columnIds().size() && action != ForeignKeyDefinition.Action.SET_NULL; i++) {
            int columnId = key.columnIds().get(i);
            boolean cascades = action == ForeignKeyDefinition.Action.CASCADE;
            Expression value = cascades
                    ? new Expression.Cast(
                            new Expression.Column(
                                    0,
                                    parent.column(key.parentColumnIds().get(i)).type()),
                            table.column(columnId).type(),
                            true)
                    : Objects.requireNonNull(rules.defaults().get(columnId));
            Batch input =
                    cascades ? Batch.of(rows.rowCount(), Objects.requireNonNull(parentValues.get(columnId))) : rows;
            changed = with(
                    changed,
                    table.position(columnId),
                    Evaluators.evaluator(value, context).evaluate(input).flatten());
        }
        Batch complete = generate(changed);
        verify(complete);
        return complete;
    }

    /** The same rows, with other values in one column. */
    static Batch with(Batch rows, int channel, FlatVector values) {
        int[] channels = Rows.range(0, rows.columnCount());
        channels[channel] = rows.columnCount();
        return rows.beside(Batch.of(rows.rowCount(), values)).project(channels);
    }
}
