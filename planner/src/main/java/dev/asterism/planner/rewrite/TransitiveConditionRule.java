package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is known of one side of an equality holds for the other: {@code a = b AND a < 5} gives {@code b < 5}. */
public final class TransitiveConditionRule extends Rule<JoinNode> {
    public TransitiveConditionRule() {
        super(JoinNode.class, join -> FilteredJoin.narrowsRight(join) && !join.conditions.isEmpty());
    }

    @Override
    protected @Nullable PlanNode rewrite(JoinNode join, RulePlanner planner) {
        List<Expression> toLeft = FilteredJoin.narrowsLeft(join)
                ? across(join, join.right(), join.left(), planner.planning())
                : List.of();
        List<Expression> toRight = across(join, join.left(), join.right(), planner.planning());
        return toLeft.isEmpty() && toRight.isEmpty()
                ? null
                : join.with(FilterNode.of(join.left(), toLeft), FilterNode.of(join.right(), toRight), join.conditions);
    }

    /** New conditions on one side of a join, from what holds for the other. */
    private static List<Expression> across(JoinNode join, PlanNode source, PlanNode target, Planning planning) {
        List<Expression> derived = new ArrayList<>();
        for (Expression condition : join.conditions) {
            if (condition instanceof Comparison equality
                    && (equality.relation() == Relation.EQUAL || equality.relation() == Relation.NOT_DISTINCT)
                    && equality.left() instanceof Column first
                    && equality.right() instanceof Column second
                    && areAlike(first, second)) {
                derived.addAll(carry(source, first, target, second));
                derived.addAll(carry(source, second, target, first));
            }
        }
        return derived.stream().filter(planning::isNew).toList();
    }

    private static Set<Expression> carry(PlanNode source, Column from, PlanNode target, Column to) {
        Set<Expression> facts = new LinkedHashSet<>();
        known(source, from, fact -> facts.add(Columns.replace(fact, Map.of(from.channel(), to))));
        if (!facts.isEmpty()) {
            known(target, to, facts::remove);
        }
        return facts.isEmpty() || target.outputIds().get(to.channel()) ? facts : Set.of();
    }

    /** Whether whatever compares with one compares with the other. */
    private static boolean areAlike(Column first, Column second) {
        TypeKind kind = first.type().kind();
        TypeKind other = second.type().kind();
        return kind == other || (kind.isExact() && other.isExact()) || (kind.isText() && other.isText());
    }

    /** Reports comparisons of an output column with constants that are true for every row of the plan. */
    private static void known(PlanNode plan, Column column, Consumer<Expression> facts) {
        if (plan instanceof FilterNode filter) {
            filter.conditions.stream()
                    .filter(condition -> bounds(condition, column))
                    .forEach(facts);
            known(filter.input(), column, facts);
        } else if (plan instanceof JoinNode join && join.kind != JoinKind.FULL) {
            known(join.left(), column, facts);
            if (join.kind == JoinKind.INNER) {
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
            known(plan.input(), column, facts);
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
