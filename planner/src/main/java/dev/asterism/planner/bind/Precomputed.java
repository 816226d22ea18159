package dev.asterism.planner.bind;

import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlCase;

/** Finds the parts of expressions that must be fields of their input rather than be evaluated in place. */
final class Precomputed {
    private Precomputed() {}

    /** Calls of {@code generate_series}, and volatile subjects of {@code CASE} and {@code IN}; inner ones first. */
    static List<SqlNode> findIn(List<SqlNode> expressions) {
        List<SqlNode> found = new ArrayList<>();
        for (SqlNode expression : expressions) {
            Trees.walk(expression, node -> {
                if (node instanceof FunctionCall call && call.name().equals(SeriesCalls.NAME)) {
                    found.add(call);
                }
                subjects(node).stream()
                        .filter(subject -> Trees.contains(subject, Precomputed::isVolatile))
                        .forEach(found::add);
                return !Trees.isQuery(node);
            });
        }
        Collections.reverse(found);
        return found;
    }

    private static List<SqlNode> subjects(SqlNode node) {
        if (node instanceof SqlCase choice && choice.getValueOperand() != null) {
            return List.of(choice.getValueOperand());
        }
        return node.getKind() == SqlKind.IN || node.getKind() == SqlKind.SOME || node.getKind() == SqlKind.ALL
                ? Trees.fields(((SqlCall) node).operand(0))
                : List.of();
    }

    private static boolean isVolatile(SqlNode node) {
        return node instanceof FunctionCall call && FunctionCatalog.isVolatile(call.name());
    }
}
