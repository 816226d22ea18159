package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What is known of one side of an equality holds for the other: {@code a = b AND a < 5} gives {@code b < 5}. */
final class TransitiveConditions {
    private TransitiveConditions() {}

    /** Conditions on the right sides of the keys, from what holds for their left sides in the source. */
    static List<Expression> across(List<JoinCondition.Key> keys, LogicalPlan source) {
        List<Expression> derived = new ArrayList<>();
        for (JoinCondition.Key key : keys) {
            if (key.left() instanceof Column from && key.right() instanceof Column to && areAlike(from, to)) {
                known(source, from, fact -> derived.add(Columns.replace(fact, Map.of(from.channel(), to))));
            }
        }
        return derived;
    }

    /** Whether whatever compares with one compares with the other. */
    private static boolean areAlike(Column first, Column second) {
        TypeKind kind = first.type().kind();
        TypeKind other = second.type().kind();
        return kind == other || (kind.isExact() && other.isExact()) || (kind.isText() && other.isText());
    }

    /** Reports comparisons of an output column with constants that are true for every row of the plan. */
    private static void known(LogicalPlan plan, Column column, Consumer<Expression> facts) {
        if (plan instanceof FilterNode filter) {
            filter.conditions().stream()
                    .filter(condition -> bounds(condition, column))
                    .forEach(facts);
            known(filter.input(), column, facts);
        } else if (plan instanceof JoinNode join && join.kind() != JoinKind.FULL) {
            known(join.left(), column, facts);
            if (join.kind() == JoinKind.INNER) {
                known(join.right(), column, facts);
            }
        } else if (plan instanceof AggregateNode aggregate) {
            for (Definition<Expression> key : aggregate.commonKeys()) {
                if (key.column().equals(column) && key.value() instanceof Column input) {
                    known(
                            aggregate.input(),
                            input,
                            fact -> facts.accept(Columns.replace(fact, Map.of(input.channel(), column))));
                }
            }
        } else if (plan instanceof ComputeNode || plan instanceof SortNode || plan instanceof WindowNode) {
            known(plan.inputs().get(0), column, facts);
        }
    }

    private static boolean bounds(Expression condition, Column column) {
        if (!(condition instanceof Comparison || condition instanceof In)) {
            return false;
        }
        List<Expression> operands = condition.operands();
        return operands.get(0).equals(column)
                && operands.stream().skip(1).allMatch(each -> each instanceof Literal || each instanceof Parameter);
    }
}
