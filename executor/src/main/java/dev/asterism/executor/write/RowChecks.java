package dev.asterism.executor.write;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Selector;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Values;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's CHECK constraints, tested a batch at a time by one thread. */
public final class RowChecks {
    private static final int MAX_ROW_TEXT = 200;

    private final TableDefinition table;
    private final List<WriteExec.Check> checks;
    private final ZoneId timeZone;
    /** For each constraint, finds the rows that make it false. Rows that make it NULL pass. */
    private final List<Selector> violations;

    public RowChecks(TableDefinition table, List<WriteExec.Check> checks, EvaluationContext context) {
        this.table = table;
        this.checks = checks;
        this.timeZone = context.timeZone();
        this.violations = checks.stream()
                .map(check -> Evaluators.selector(new Expression.Not(check.condition()), context))
                .toList();
    }

    /** Fails unless all the rows, which have the table's columns, pass. */
    public void verify(Batch batch) {
        for (int check = 0; check < violations.size(); check++) {
            int[] rows = new int[batch.rowCount()];
            if (findViolations(check, batch, rows) > 0) {
                String row = describe(batch, rows[0]);
                String name = checks.get(check).name();
                throw new AsterismException(
                                SqlState.CHECK_VIOLATION,
                                "the row (%s) breaks check constraint \"%s\" of table \"%s\""
                                        .formatted(row, name, table.name()))
                        .withDetail("the row is (" + row + ")")
                        .aboutTable(table.schema(), table.name())
                        .aboutConstraint(name)
                        .aboutValues(values(batch, rows[0]));
            }
        }
    }

    private int findViolations(int check, Batch batch, int[] rows) {
        try {
            return violations.get(check).select(batch, rows);
        } catch (AsterismException failure) {
            String name = checks.get(check).name();
            throw name.isEmpty()
                    ? failure
                    : failure.aboutTable(table.schema(), table.name()).aboutConstraint(name);
        }
    }

    private Map<String, @Nullable Object> values(Batch batch, int row) {
        Map<String, @Nullable Object> values = new HashMap<>();
        for (int channel = 0; channel < table.columns().size(); channel++) {
            ColumnDefinition column = table.columns().get(channel);
            values.put(column.name(), Values.read(column.type(), batch.flatColumn(channel), row));
        }
        return values;
    }

    private String describe(Batch batch, int row) {
        String text = IntStream.range(0, table.columns().size())
                .mapToObj(channel -> batch.column(channel).isNull(row)
                        ? "NULL"
                        : ValueFormatter.of(table.columns().get(channel).type(), timeZone)
                                .format(batch.flatColumn(channel), row))
                .collect(Collectors.joining(", "));
        return text.length() > MAX_ROW_TEXT ? text.substring(0, MAX_ROW_TEXT) + "..." : text;
    }
}
