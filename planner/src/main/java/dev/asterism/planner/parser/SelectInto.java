package dev.asterism.planner.parser;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.AsterismException;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The {@code INTO} of the {@code SELECT} at a position. */
record SelectInto(SqlParserPos select, QualifiedName table, boolean temporary) {
    /** Whether that is the first {@code SELECT} of a query's body, which alone may have one. */
    boolean belongsTo(SqlNode query) {
        SqlNode first = query;
        while (!(first instanceof SqlSelect) && Trees.isQuery(first) && first.getKind() != SqlKind.VALUES) {
            first = first instanceof SqlWith with ? with.body : ((SqlCall) first).operand(0);
        }
        return first.getParserPosition().equals(select);
    }

    Statement statement(Statement.Query query) {
        return new Statement.CreateTableAs(table, temporary, false, false, List.of(), List.of(), query, true);
    }

    AsterismException misplaced() {
        return Problems.syntax("SELECT INTO is not allowed here", select);
    }
}
