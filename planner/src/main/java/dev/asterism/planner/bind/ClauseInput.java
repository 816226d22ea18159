package dev.asterism.planner.bind;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.planner.decorrelate.DependentJoins;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one clause reads. It finishes the clause's bound expressions: references give way to their values,
 * constants are folded, and subqueries and windows become nodes above the input.
 */
final class ClauseInput {
    private final References references;
    private final ColumnIds ids;
    private final List<DependentJoins> inputs;
    private final Map<References.Deferred, Expression> subqueries = new HashMap<>();
    private final Map<Window, Map<WindowCall, Column>> windows = new LinkedHashMap<>();

    /** Calls over one window share a node. */
    private record Window(List<Expression> partition, List<Ordering> order) {}

    /** There are two inputs only for the condition of a full join, whose subqueries go to the side that they read. */
    ClauseInput(References references, ColumnIds ids, List<DependentJoins> inputs) {
        this.references = references;
        this.ids = ids;
        this.inputs = inputs;
    }

    /** An input, with all that the expressions so far need. */
    PlanNode plan(int input) {
        inputs.get(input).extend(this::addWindows);
        return inputs.get(input).plan();
    }

    Expression finish(Expression bound) {
        if (bound instanceof Expression.Leaf) {
            return bound instanceof Column reference ? references.value(reference) : bound;
        }
        References.Deferred deferred = references.deferred(bound);
        if (deferred == null) {
            return Simplifier.simplifyRoot(bound.withOperands(finish(bound.operands())));
        }
        if (deferred instanceof References.Windowed window) {
            return window(window, finish(bound.operands()));
        }
        // BETWEEN, IN and CASE repeat an operand, but a subquery is joined once.
        Expression value = subqueries.get(deferred);
        if (value == null) {
            value = subquery(deferred, finish(bound.operands()));
            subqueries.put(deferred, value);
        }
        return value;
    }

    List<Expression> finish(List<Expression> bound) {
        List<Expression> finished = new ArrayList<>(bound.size());
        for (Expression each : bound) {
            finished.add(finish(each));
        }
        return finished;
    }

    /** Keeps the rows that satisfy a conjunct. A subquery that only selects rows is a semi or an anti join. */
    void filter(Expression conjunct) {
        boolean negated = conjunct instanceof Not;
        Expression test = negated ? conjunct.operands().get(0) : conjunct;
        References.Deferred deferred = references.deferred(test);
        if (deferred instanceof References.Exists exists) {
            join(negated ? JoinKind.ANTI : JoinKind.SEMI, exists.rows(), null);
        } else if (deferred instanceof References.Some some && !negated && !some.comparesOrder()) {
            compare(JoinKind.SEMI, some, finish(test.operands()), null);
        } else {
            List<Expression> conditions = Conditions.split(finish(conjunct));
            inputs.get(0).extend(plan -> FilterNode.of(plan, conditions));
        }
    }

    private Expression subquery(References.Deferred subquery, List<Expression> operands) {
        if (subquery instanceof References.Scalar scalar) {
            return scalar(scalar.rows());
        }
        if (subquery instanceof References.Some some && some.comparesOrder()) {
            return againstExtreme(operands.get(0), some.relation(), some.rows());
        }
        Column mark = ids.create(DataType.BOOLEAN);
        if (subquery instanceof References.Some some) {
            compare(JoinKind.MARK, some, operands, mark);
        } else {
            join(JoinKind.EXISTS, ((References.Exists) subquery).rows(), mark);
        }
        return mark;
    }

    /** Counts the rows beside taking one, so that a second row is an error only where the value is used. */
    private Expression scalar(Projection rows) {
        Expression value = rows.fields().get(0);
        if ((rows.plan() instanceof AggregateNode aggregate && aggregate.isScalar())
                || (rows.plan() instanceof ValuesNode values && values.rows.size() == 1)) {
            join(JoinKind.INNER, rows, null);
            return value;
        }
        List<Column> totals = totals(
                rows,
                List.of(),
                Terms.aggregate("count", DataType.BIGINT),
                Terms.aggregate("any_value", value.type(), value));
        Expression single = new Call("single_row", List.of(totals.get(0)), DataType.BOOLEAN);
        return new Case(List.of(single, totals.get(1), new Literal(null, value.type())), value.type());
    }

    /** A value is less than some row if it is less than the largest, which spares comparing every pair. */
    private Expression againstExtreme(Expression operand, Relation relation, Projection rows) {
        boolean less = relation == Relation.LESS || relation == Relation.LESS_OR_EQUAL;
        Expression value = rows.fields().get(0);
        List<Column> totals = totals(
                rows,
                List.of(operand),
                Terms.aggregate(less ? "max" : "min", value.type(), value),
                Terms.aggregate("count", DataType.BIGINT),
                Terms.aggregate("count", DataType.BIGINT, value));
        Expression holds = new Comparison(relation, operand, totals.get(0));
        Expression hasRows = new Comparison(Relation.GREATER, totals.get(1), Terms.bigint(0));
        Expression hasNulls = new Comparison(Relation.LESS, totals.get(2), totals.get(1));
        return Simplifier.simplify(new And(List.of(
                hasRows, new Or(List.of(holds, new And(List.of(hasNulls, Terms.UNKNOWN)))))));
    }

    /** Joins aggregates of all the rows of a subquery. */
    private List<Column> totals(Projection rows, List<Expression> operands, AggregateCall... calls) {
        List<Definition<AggregateCall>> totals = Stream.of(calls)
                .map(call -> new Definition<>(ids.create(call.type()), call))
                .toList();
        inputFor(rows, operands)
                .join(JoinKind.INNER, new AggregateNode(rows.plan(), List.of(), totals, null), List.of(), null);
        return Definition.columns(totals);
    }

    private void join(JoinKind kind, Projection rows, @Nullable Column mark) {
        inputFor(rows, List.of()).join(kind, rows.plan(), List.of(), mark);
    }

    /** Joins on the comparison of {@code IN} or {@code SOME}. */
    private void compare(JoinKind kind, References.Some some, List<Expression> operands, @Nullable Column mark) {
        DependentJoins input = inputFor(some.rows(), operands);
        List<Expression> comparisons = new ArrayList<>();
        for (Expression operand : operands) {
            Expression value = Evaluators.isVolatile(operand) ? computeOnce(operand, input) : operand;
            comparisons.add(
                    new Comparison(some.relation(), value, some.rows().fields().get(comparisons.size())));
        }
        Expression holds = Simplifier.simplify(Terms.and(comparisons));
        input.join(
                kind,
                some.rows().plan(),
                kind == JoinKind.MARK ? Expressions.conjuncts(holds) : Conditions.split(holds),
                mark);
    }

    private Expression computeOnce(Expression value, DependentJoins input) {
        Definition<Expression> computed = ids.define(value);
        input.extend(plan -> new ComputeNode(plan, List.of(computed)));
        return computed.column();
    }

    private DependentJoins inputFor(Projection subquery, List<Expression> operands) {
        if (inputs.size() == 1) {
            inputs.get(0).extend(this::addWindows);
            return inputs.get(0);
        }
        BitSet read = Columns.union(
                Plans.outerReferences(subquery.plan()), Columns.ids(Columns.concat(operands, subquery.fields())));
        for (int side = 0; side < 2; side++) {
            if (!read.intersects(inputs.get(1 - side).plan().outputIds())) {
                return inputs.get(side);
            }
        }
        throw AsterismException.unsupported("a subquery that reads both sides in the condition of a FULL JOIN");
    }

    private Column window(References.Windowed window, List<Expression> operands) {
        Substitution filling = Substitution.byPosition(operands);
        return windows.computeIfAbsent(
                        new Window(filling.read(window.partition()), filling.readOrder(window.order())),
                        key -> new LinkedHashMap<>())
                .computeIfAbsent(
                        filling.read(window.call()),
                        call -> ids.create(call.call().type()));
    }

    /** Computes the window calls collected so far above a plan. */
    private PlanNode addWindows(PlanNode input) {
        PlanNode plan = input;
        for (Map.Entry<Window, Map<WindowCall, Column>> window : windows.entrySet()) {
            plan = new WindowNode(
                    plan, window.getKey().partition(), window.getKey().order(), Definition.of(window.getValue()));
        }
        windows.clear();
        return plan;
    }
}
