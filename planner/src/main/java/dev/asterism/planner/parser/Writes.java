package dev.asterism.planner.parser;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.RowAction;
import dev.asterism.planner.syntax.MergeSource;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.SubqueryField;
import dev.asterism.planner.syntax.TargetTable;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.WriteClauses;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds the parts of the statements that write. Each has one query that finds its rows. */
final class Writes {
    static final List<WriteClauses.Assignment> NO_ASSIGNMENTS = List.of();

    private Writes() {}

    static SqlNode target(SqlIdentifier name, @Nullable SqlIdentifier alias) {
        SqlNode table = new TargetTable(name);
        return alias == null ? table : Nodes.alias(table, alias, SqlNodeList.EMPTY);
    }

    static QualifiedName nameOf(SqlNode target) {
        return Names.relation(target instanceof SqlCall aliased ? aliased.operand(0) : (SqlIdentifier) target);
    }

    static WriteClauses.Action action(RowAction kind, List<WriteClauses.Assignment> assignments, boolean overriding) {
        return new WriteClauses.Action(
                kind == RowAction.INSERT ? WriteClauses.Match.SOURCE_ONLY : WriteClauses.Match.BOTH,
                null,
                kind,
                assignments,
                overriding);
    }

    /** The rows of {@code DEFAULT VALUES}: one, with no values. */
    static SqlNode defaultRow(SqlParserPos position) {
        return Nodes.call(Operators.VALUES, position, Nodes.call(Operators.ROW, position));
    }

    /** The rows of {@code UPDATE} or {@code DELETE}. */
    static SqlNode rows(SqlNode target, @Nullable SqlNode from, @Nullable SqlNode where) {
        return Trees.selectAll(from == null ? target : Nodes.product(target, from), where, target.getParserPosition());
    }

    /** The rows of {@code MERGE}. Those of either side that match nothing are kept if an action is for them. */
    static SqlNode mergeRows(SqlNode target, SqlNode source, SqlNode condition, List<WriteClauses.Action> actions) {
        boolean keepsSource = actions.stream().anyMatch(action -> action.match() == WriteClauses.Match.SOURCE_ONLY);
        boolean keepsTarget = actions.stream().anyMatch(action -> action.match() == WriteClauses.Match.TARGET_ONLY);
        JoinType type = keepsTarget
                ? (keepsSource ? JoinType.FULL : JoinType.LEFT)
                : (keepsSource ? JoinType.RIGHT : JoinType.INNER);
        SqlParserPos position = target.getParserPosition();
        return Trees.selectAll(
                Nodes.join(
                        target, false, type.symbol(position), new MergeSource(source), JoinConditionType.ON, condition),
                null,
                position);
    }

    /** {@code SET (columns) = row}, where the row may be a subquery's. */
    static List<WriteClauses.Assignment> rowAssignments(List<SqlNode> columns, SqlNode row) {
        return columns.size() > 1 && Trees.isQuery(row)
                ? IntStream.range(0, columns.size())
                        .mapToObj(i -> new WriteClauses.Assignment(
                                (SqlIdentifier) columns.get(i), new SubqueryField(row, i, columns.size())))
                        .toList()
                : assignments(columns, row);
    }

    /** Pairs columns with the fields of a row. With no columns, the values go by position. */
    static List<WriteClauses.Assignment> assignments(List<SqlNode> columns, SqlNode row) {
        List<SqlNode> values = Trees.fields(row);
        if (!columns.isEmpty() && columns.size() != values.size()) {
            throw Problems.syntax("%d values are given for %d columns".formatted(values.size(), columns.size()), row);
        }
        return IntStream.range(0, values.size())
                .mapToObj(i -> new WriteClauses.Assignment(
                        columns.isEmpty() ? null : (SqlIdentifier) columns.get(i), values.get(i)))
                .toList();
    }
}
