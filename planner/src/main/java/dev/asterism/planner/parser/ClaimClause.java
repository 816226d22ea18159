package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.ClaimedTable;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TableClause;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;

/** One {@code FOR UPDATE} or {@code FOR SHARE}. With no names it is about every table. */
record ClaimClause(boolean exclusive, List<SqlIdentifier> names, SqlParserPos position) {
    /** Marks the tables of a query that this is about. */
    void mark(SqlNode query) {
        if (query instanceof SqlWith with) {
            mark(with.body);
        } else if (query instanceof SqlOrderBy ordered) {
            throw Problems.unsupported(
                    "FOR UPDATE outside the parentheses of a query that has ORDER BY or LIMIT", ordered);
        } else if (query instanceof SqlSelect select) {
            List<SqlIdentifier> missing = new ArrayList<>(names);
            SqlNode from = select.getFrom();
            select.setFrom(from == null ? null : marked(from, missing));
            if (!missing.isEmpty()) {
                throw Problems.at(
                        SqlState.UNDEFINED_TABLE, "table \"" + missing.get(0) + "\" is not in FROM", missing.get(0));
            }
        } else {
            throw Problems.unsupported("FOR UPDATE of anything but a SELECT", position);
        }
    }

    private SqlNode marked(SqlNode item, List<SqlIdentifier> missing) {
        if (item instanceof SqlJoin join) {
            join.setLeft(marked(join.getLeft(), missing));
            join.setRight(marked(join.getRight(), missing));
            return join;
        }
        String name = nameOf(item);
        Predicate<SqlIdentifier> namesIt = written -> Names.same(written.getSimple(), name);
        missing.removeIf(namesIt);
        return names.isEmpty() || names.stream().anyMatch(namesIt)
                ? new ClaimedTable(item, exclusive, !names.isEmpty())
                : item;
    }

    private static String nameOf(SqlNode item) {
        if (item instanceof TableClause clause) {
            return nameOf(clause.table());
        }
        SqlNode name = item.getKind() == SqlKind.AS ? ((SqlCall) item).operand(1) : item;
        return name instanceof SqlIdentifier identifier ? Names.last(identifier) : "";
    }
}
