package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlCase;

/** Gives rows, as further fields, each volatile value that may be used several times: the subject of {@code CASE} or {@code IN}, or an argument of a function in SQL. */
final class Precomputed {
    private Precomputed() {}

    /** A scope for some expressions, over rows that have those fields.  */
    static Scope scope(Binding binding, FromItem from, Environment environment, List<SqlNode> expressions) {
        Scope scope = new Scope(binding, from, environment);
        IdentityHashMap<SqlNode, Integer> added = new IdentityHashMap<>();

        for (SqlNode node : findIn(expressions, binding.functions())) {

            ExpressionBinder binder = new ExpressionBinder(binding, scope, "this place");
            FromItem extended = binding.plans().extend(scope.from(), List.of(binder.bind(node)));
            added.put(node, extended.width() - 1);
            Scope wider = new Scope(binding, extended, environment);
            added.forEach((known, field) -> wider.precompute(known, wider.reference(field)));
            scope = wider;
        }
        return scope;
    }

    /** Inner ones first. */
    private static List<SqlNode> findIn(List<SqlNode> expressions, FunctionBodies functions) {
        List<SqlNode> found = new ArrayList<>();
        for (SqlNode expression : expressions) {
            Trees.walk(expression, node -> {
                subjects(node).stream()
                        .filter(subject -> Trees.contains(
                                subject, part -> part instanceof FunctionCall call && functions.isVolatile(call)))
                        .forEach(found::add);
                return !Trees.isQuery(node);
            });
        }
        Collections.reverse(found);
        return found;
    }

    private static List<SqlNode> subjects(SqlNode node) {
        if (FunctionBodies.mayBeCalled(node)) {
            return ((FunctionCall) node).arguments();
        }
        if (node instanceof SqlCase choice && choice.getValueOperand() != null) {
            return List.of(choice.getValueOperand());
        }
        return node.getKind() == SqlKind.IN || node.getKind() == SqlKind.SOME || node.getKind() == SqlKind.ALL
                ? Trees.fields(((SqlCall) node).operand(0))
                : List.of();
    }
}
