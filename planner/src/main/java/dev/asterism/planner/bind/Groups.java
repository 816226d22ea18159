package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * The result of grouping. An expression over it is first bound over the ungrouped row and the aggregates, and then
 * rewritten to read the keys in the place of that row.
 */
final class Groups {
    private final Binding binding;
    private final PlanNode plan;
    private final Positions<Expression> keys = new Positions<>();
    private final List<Column> keyReferences;
    private final IdentityHashMap<SqlNode, Column> written;
    private final List<SqlNode> keysWithSubqueries;
    private final IdentityHashMap<Expression, Use> uses = new IdentityHashMap<>();

    private record Use(String column, SqlNode where) {}

    /**
     * Describes an aggregation.
     *
     * @param keys as they were bound over the ungrouped row
     * @param written the reference to each aggregate and each key, by its syntax
     */
    Groups(
            Binding binding,
            PlanNode plan,
            List<Expression> keys,
            List<Column> keyReferences,
            IdentityHashMap<SqlNode, Column> written) {
        this.binding = binding;
        this.plan = plan;
        this.keys.addAll(keys);
        this.keyReferences = keyReferences;
        this.written = written;
        this.keysWithSubqueries = written.keySet().stream()
                .filter(node -> Trees.contains(node, part -> Trees.isQuery(part) || FunctionBodies.mayBeCalled(part))
                        && keyReferences.contains(written.get(node)))
                .toList();
    }

    PlanNode plan() {
        return plan;
    }

    boolean has(Column reference) {
        return keyReferences.contains(reference) || written.values().stream().anyMatch(reference::equals);
    }

    /** The key or the aggregate that an expression is known to be. Subqueries are bound anew each time, so their text is compared. */
    @Nullable
    Column find(SqlNode node) {
        Column found = written.get(node);
        for (SqlNode key : keysWithSubqueries) {
            if (found == null && key.equalsDeep(node, Litmus.IGNORE)) {
                found = written.get(key);
                binding.noteTwin(key, node);
            }
        }
        return found;
    }

    /** One mention of a field of the ungrouped row. Its place is kept, for the failure if it turns out not to be grouped. */
    Column noteUse(Column reference, String column, SqlNode where) {
        Column mention = new Column(reference.channel(), reference.type());
        uses.put(mention, new Use(column, where));
        return mention;
    }

    Expression rewrite(Expression expression) {
        int key = (expression instanceof Literal || expression instanceof Parameter || keys.isEmpty())
                ? -1
                : keys.indexOf(expression);
        if (key >= 0) {
            return keyReferences.get(key);
        }
        Use use = uses.get(expression);
        if (use != null) {
            throw Problems.at(
                    SqlState.GROUPING_ERROR,
                    "column \"" + use.column() + "\" must appear in GROUP BY or be used in an aggregate",
                    use.where());
        }
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : operandsWithKeysNested(expression)) {
            operands.add(rewrite(operand));
        }
        return expression.withOperands(operands);
    }

    /** Undoes the flattening of {@code (a OR b) OR c} where {@code a OR b} is a key, and likewise for AND. */
    private List<Expression> operandsWithKeysNested(Expression expression) {
        if (!(expression instanceof And || expression instanceof Or)) {
            return expression.operands();
        }
        List<Expression> operands = new ArrayList<>(expression.operands());
        keys.stream()
                .filter(expression.getClass()::isInstance)
                .sorted(Comparator.comparingInt(key -> -key.operands().size()))
                .forEachOrdered(key -> {
                    int start;
                    while ((start = Collections.indexOfSubList(operands, key.operands())) >= 0) {
                        operands.subList(start, start + key.operands().size()).clear();
                        operands.add(start, key);
                    }
                });
        return operands;
    }
}
