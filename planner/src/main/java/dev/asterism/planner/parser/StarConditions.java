package dev.asterism.planner.parser;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.StarJoin;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Reads the condition of a star's relation, which may only equate columns. */
final class StarConditions {
    private StarConditions() {}

    static List<StarJoin.Equality> equalities(QualifiedName star, String role, SqlNode condition) {
        List<StarJoin.Equality> equalities = new ArrayList<>();
        Deque<SqlNode> pending = new ArrayDeque<>(List.of(condition));
        while (!pending.isEmpty()) {
            SqlNode next = pending.pop();
            List<SqlNode> operands = next instanceof SqlCall call ? call.getOperandList() : List.of();
            if (next.getKind() == SqlKind.AND) {
                for (int operand = operands.size() - 1; operand >= 0; operand--) {
                    pending.push(operands.get(operand));
                }
            } else if (next.getKind() == SqlKind.EQUALS && operands.stream().allMatch(StarConditions::isColumn)) {
                equalities.add(new StarJoin.Equality(column(operands.get(0)), column(operands.get(1))));
            } else {
                throw Problems.at(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        ("relation \"%s\" of star schema \"%s\": write the condition as [role.]column = [role.]column,"
                                        + " with AND for a composite key, and put anything else in a view on the star")
                                .formatted(role, star),
                        next);
            }
        }
        return List.copyOf(equalities);
    }

    private static boolean isColumn(SqlNode node) {
        return node instanceof SqlIdentifier name && !name.isStar() && name.names.size() <= 2;
    }

    private static StarJoin.Column column(SqlNode node) {
        List<String> parts = ((SqlIdentifier) node).names;
        return new StarJoin.Column(parts.size() == 2 ? parts.get(0) : null, parts.get(parts.size() - 1));
    }
}
