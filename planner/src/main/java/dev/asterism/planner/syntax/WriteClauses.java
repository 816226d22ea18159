package dev.asterism.planner.syntax;

import dev.asterism.planner.statement.RowAction;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * What a statement that writes says besides the query of its rows.
 *
 * @param target the table's name, perhaps with an alias
 * @param joins whether the query joins other tables to the target
 * @param actions what becomes of a row of the query: the first action that applies
 * @param conflict null when there is no {@code ON CONFLICT}
 */
public record WriteClauses(
        SqlNode target,
        boolean joins,
        List<Action> actions,
        @Nullable Conflict conflict,
        List<SqlNode> returning) {
    /** A value for a column. An insert that names no columns gives its values in the table's order. */
    public record Assignment(@Nullable SqlIdentifier column, SqlNode value) {}

    /** Which rows an action is for: those of the table and the source that match, or those of one that match nothing. */
    public enum Match {
        BOTH,
        SOURCE_ONLY,
        TARGET_ONLY;

        public boolean hasTarget() {
            return this != SOURCE_ONLY;
        }
    }

    /**
     * One thing to do with rows.
     *
     * @param kind null for {@code DO NOTHING}
     * @param overridesIdentity whether {@code OVERRIDING SYSTEM VALUE} was written
     */
    public record Action(
            Match match,
            @Nullable SqlNode condition,
            @Nullable RowAction kind,
            List<Assignment> assignments,
            boolean overridesIdentity) {}

    /** With neither columns nor a constraint, it is about every unique key. Its {@code where} picks among partial indexes. */
    public record Conflict(
            List<SqlNode> columns,
            @Nullable SqlNode where,
            @Nullable SqlIdentifier constraint,
            Action action,
            SqlParserPos position) {}
}
