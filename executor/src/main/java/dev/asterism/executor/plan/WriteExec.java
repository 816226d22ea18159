package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table as its input says, wholly or not at all. It gives one row, the number of rows changed; or, with
 * {@code returning}, a row for each of them.
 *
 * @param checks by table id: this table's, and those of tables that an ON DELETE action may rewrite
 * @param returning over the table's columns: the new values, or the old ones of a deleted row
 */
public record WriteExec(
        PhysicalPlan input,
        long tableId,
        String tableName,
        Kind kind,
        Map<Long, List<Check>> checks,
        @Nullable OnConflict onConflict,
        List<Expression> returning)
        implements PhysicalPlan {

    /**
     * The input of an insert is the table's columns, in order and each of its type. Any other input has the code
     * of an {@link Action} and a row id before them, and that of a delete may stop there.
     */
    public enum Kind {
        INSERT,
        /** Of several changes of one row, the first counts. */
        UPDATE,
        DELETE,
        /** Several changes of one row are an error. */
        MERGE
    }

    /** What becomes of one row. In an inserted row, a NULL in an identity column takes the next number. */
    public enum Action {
        INSERT(0),
        UPDATE(1),
        DELETE(2);

        private final int code;

        Action(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    /** A condition over a table's columns that no row may make false. */
    public record Check(String name, Expression condition) implements Serializable {}

    /**
     * What an insert does with a row that one of the named keys would refuse. The expressions read the columns of the
     * row that is there, then those of the row that was to be inserted.
     *
     * @param newRow every column of the updated row; empty to do nothing
     */
    public record OnConflict(
            List<String> keyNames,
            List<Expression> newRow,
            @Nullable Expression condition) implements Serializable {}

    public WriteExec withInput(PhysicalPlan rows) {
        return new WriteExec(rows, tableId, tableName, kind, checks, onConflict, returning);
    }

    @Override
    public List<DataType> types() {
        return returning.isEmpty() ? List.of(DataType.BIGINT) : Expressions.types(returning);
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of(input);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
