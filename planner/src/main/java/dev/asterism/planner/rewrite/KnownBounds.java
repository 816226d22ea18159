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
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The comparisons with constants that hold for every row of a plan, and the equalities that carry them to other columns. */
final class KnownBounds {
    private final List<Expression> bounds = new ArrayList<>();
    private final List<Equality> equalities = new ArrayList<>();

    /** Two columns that are equal or both NULL, and of which whatever compares with one compares with the other. */
    record Equality(Column first, Column second) {
        static @Nullable Equality of(Expression condition) {
            return (condition instanceof Comparison comparison
                            && (comparison.relation() == Relation.EQUAL
                                    || comparison.relation() == Relation.NOT_DISTINCT)
                            && comparison.left() instanceof Column first
                            && comparison.right() instanceof Column second
                            && areAlike(first.type().kind(), second.type().kind()))
                    ? new Equality(first, second)
                    : null;
        }

        private static boolean areAlike(TypeKind kind, TypeKind other) {
            return kind == other
                    || (kind.isExactAtAnyScale() && other.isExactAtAnyScale())
                    || (kind.isText() && other.isText());
        }
    }

    KnownBounds(PlanNode plan) {
        collect(plan);
    }

    /** What holds for a column, said of another. */
    Set<Expression> of(Column column, Column as) {
        Set<Expression> found = new LinkedHashSet<>();
        BitSet equal = bounds.isEmpty() ? new BitSet() : equalTo(column);
        for (Expression bound : bounds) {
            Column subject = (Column) (bound instanceof In in ? in.value() : ((Comparison) bound).left());
            if (equal.get(subject.channel())) {
                found.add(Columns.replace(bound, Map.of(subject.channel(), as)));
            }
        }
        return found;
    }

    private BitSet equalTo(Column column) {
        BitSet equal = Columns.ids(column);
        int before;
        do {
            before = equal.cardinality();
            for (Equality each : equalities) {
                if (equal.get(each.first.channel()) || equal.get(each.second.channel())) {
                    equal.set(each.first.channel());
                    equal.set(each.second.channel());
                }
            }
        } while (equal.cardinality() > before);
        return equal;
    }

    private void collect(PlanNode plan) {
        if (plan instanceof FilterNode filter) {
            for (Expression condition : filter.conditions) {
                if (isBound(condition)) {
                    bounds.add(condition);
                }
            }
            collect(filter.input());
        } else if (plan instanceof JoinNode join && join.kind == JoinKind.INNER) {
            for (Expression condition : join.conditions) {
                Equality equality = Equality.of(condition);
                if (equality != null) {
                    equalities.add(equality);
                }
            }
            collect(join.left());
            collect(join.right());
        } else if (plan instanceof AggregateNode aggregate) {
            for (Definition<Expression> key : aggregate.commonKeys()) {
                if (key.value() instanceof Column input) {
                    equalities.add(new Equality(key.column(), input));
                }
            }
            collect(aggregate.input());
        } else if ((plan instanceof JoinNode join && join.kind != JoinKind.FULL)
                || plan instanceof ComputeNode
                || plan instanceof BarrierNode
                || plan instanceof SortNode
                || plan instanceof WindowNode) {
            collect(plan.input());
        }
    }

    private static boolean isBound(Expression condition) {
        if (condition instanceof In in) {
            return in.value() instanceof Column && in.candidates().stream().allMatch(KnownBounds::isValue);
        }
        return condition instanceof Comparison comparison
                && comparison.left() instanceof Column
                && isValue(comparison.right());
    }

    /** The text of an oid counts too. It is how PostgreSQL's clients name the one table that they ask about. */
    private static boolean isValue(Expression operand) {
        return operand instanceof Literal
                || operand instanceof Parameter
                || (operand instanceof Expression.Cast cast
                        && cast.type() instanceof CatalogType
                        && isValue(cast.operand()));
    }
}
