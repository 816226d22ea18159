package dev.asterism.executor.function;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Sequences;
import dev.asterism.executor.kernel.Row;
import dev.asterism.storage.type.DataType;
import java.util.Set;

/** Functions that read and move sequences. */
public final class SequenceFunctions {
    /** Those whose first argument names a sequence. */
    public static final Set<String> NAMING = Set.of("nextval", "currval", "setval");

    private SequenceFunctions() {}

    static void define(Overloads functions) {
        number(functions, "nextval", Accepts.TEXT).rows(row -> sequences(row).next(row.text(0)));
        number(functions, "currval", Accepts.TEXT).rows(row -> sequences(row).current(row.text(0)));
        number(functions, "lastval").rows(row -> sequences(row).last());
        number(functions, "setval", Accepts.TEXT, Accepts.WHOLE, Accepts.BOOLEAN)
                .optional(1)
                .rows(row -> {
                    sequences(row).set(row.text(0), row.integer(1), row.integer(2, 1) != 0);
                    return row.integer(1);
                });
        // The planner writes this around a name that is no literal.
        functions
                .define("usable_sequence", Accepts.TEXT)
                .returns(DataType.VARCHAR)
                .usesContext()
                .rows(row -> {
                    sequences(row).requireUsableSchema(row.text(0));
                    return row.text(0);
                });
        functions
                .define("pg_get_serial_sequence", Accepts.TEXT, Accepts.TEXT)
                .returns(DataType.VARCHAR)
                .usesContext()
                .rows(row -> sequences(row).ownedBy(row.text(0), row.text(1)));
    }

    /** Whether an expression takes numbers from a sequence. */
    public static boolean draws(Expression expression) {
        if (expression instanceof Expression.Call call && call.function().equals("nextval")) {
            return true;
        }
        for (Expression operand : expression.operands()) {
            if (draws(operand)) {
                return true;
            }
        }
        return false;
    }

    private static Overload number(Overloads functions, String name, Accepts... parameters) {
        return functions
                .define(name, parameters)
                .returns(DataType.BIGINT)
                .usesContext()
                .changesEveryRow();
    }

    private static Sequences sequences(Row row) {
        return row.context().requireSequences();
    }
}
