package dev.asterism.planner.bind;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.IsNull;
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
import java.util.function.Predicate;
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
    private final Map<References.Deferred, Joined> subqueries = new HashMap<>();
    private final Map<Window, Map<WindowCall, Column>> windows = new LinkedHashMap<>();

    /** What holds, in order, for the rows that evaluate the part of an expression that is being finished. */
    private List<Expression> guard = new ArrayList<>();

    /** A subquery's values, which are right for the rows that pass the guard. */
    private record Joined(List<Expression> values, List<Expression> guard) {}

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
            return Simplifier.simplifyRoot(bound.withOperands(finishOperands(bound)));
        }
        if (deferred instanceof References.Windowed window) {
            // A window reads every row, whichever of them use its result.
            List<Expression> outside = guard;
            guard = new ArrayList<>();
            List<Expression> operands = finish(bound.operands());
            guard = outside;
            return window(window, operands);
        }
        return deferred instanceof References.Scalar scalar
                ? joinOnce(new References.Scalar(scalar.rows()), List.of()).get(scalar.field())
                : joinOnce((References.Subquery) deferred, bound.operands()).get(0);
    }

    /** Finishes each operand under the guard that the earlier ones make for it. */
    private List<Expression> finishOperands(Expression bound) {
        int outside = guard.size();
        List<Expression> operands = bound.operands();
        List<Expression> finished = new ArrayList<>(operands.size());
        for (Expression operand : operands) {
            Expression done = finish(operand);
            finished.add(done);
            if (bound instanceof And) {
                guard.add(new Not(Terms.isTrue(new Not(done))));
            } else if (bound instanceof Or) {
                guard.add(new Not(Terms.isTrue(done)));
            } else if (bound instanceof Coalesce) {
                guard.add(new IsNull(done));
            } else if (bound instanceof Case && finished.size() % 2 == 0) {
                guard.set(guard.size() - 1, new Not(guard.get(guard.size() - 1)));
            } else if (bound instanceof Case && finished.size() < operands.size()) {
                guard.add(Terms.isTrue(done));
            }
        }
        guard.subList(outside, guard.size()).clear();
        return finished;
    }

    /** BETWEEN, IN and CASE repeat an operand. Its subquery is joined again only for rows that the first guard keeps out. */
    private List<Expression> joinOnce(References.Subquery subquery, List<Expression> bound) {
        Joined earlier = subqueries.get(subquery);
        int shared = 0;
        while (earlier != null
                && shared < Math.min(guard.size(), earlier.guard().size())
                && guard.get(shared).equals(earlier.guard().get(shared))) {
            shared++;
        }
        if (earlier != null && shared == earlier.guard().size()) {
            return earlier.values();
        }
        List<Expression> outside = guard;
        guard = new ArrayList<>(earlier == null ? outside : outside.subList(0, shared));
        List<Expression> operands = finish(bound);
        Projection rows = earlier == null ? subquery.rows() : ids.copy(subquery.rows());
        boolean canFail = !guard.isEmpty()
                && (DependentJoins.canFail(rows.plan())
                        || Columns.concat(operands, rows.fields()).stream().anyMatch(Terms::failsOnSomeRows));
        if (!canFail) {
            guard.clear();
        }
        Joined joined = new Joined(
                subquery instanceof References.Scalar ? scalar(rows) : List.of(subquery(subquery, rows, operands)),
                List.copyOf(guard));
        subqueries.put(subquery, joined);
        guard = outside;
        return joined.values();
    }

    /** As much of the guard as can be evaluated once more, over one input. */
    private List<Expression> guardOver(DependentJoins input) {
        BitSet elsewhere = new BitSet();
        inputs.stream()
                .filter(other -> !other.equals(input))
                .forEach(other -> elsewhere.or(other.plan().outputIds()));
        return guard.stream()
                .takeWhile(each -> !Evaluators.isVolatile(each) && !Columns.readsAny(each, elsewhere))
                .toList();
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
            compare(JoinKind.SEMI, some.relation(), some.rows(), finish(test.operands()), null);
        } else {
            List<Expression> conditions = Conditions.split(finish(conjunct));
            inputs.get(0).extend(plan -> FilterNode.of(plan, conditions));
        }
    }

    private Expression subquery(References.Subquery subquery, Projection rows, List<Expression> operands) {
        if (subquery instanceof References.Some some && some.comparesOrder()) {
            return againstExtreme(operands.get(0), some.relation(), rows);
        }
        Column mark = ids.create(DataType.BOOLEAN);
        if (subquery instanceof References.Some some) {
            compare(JoinKind.MARK, some.relation(), rows, operands, mark);
        } else {
            join(JoinKind.EXISTS, rows, mark);
        }
        return mark;
    }

    /** Counts the rows beside taking one, so that a second row is an error only where the value is used. */
    private List<Expression> scalar(Projection rows) {
        if ((rows.plan() instanceof AggregateNode aggregate && aggregate.isScalar())
                || (rows.plan() instanceof ValuesNode values && values.rows.size() == 1)) {
            join(JoinKind.INNER, rows, null);
            return rows.fields();
        }
        Stream<AggregateCall> values =
                rows.fields().stream().map(value -> Terms.aggregate("any_value", value.type(), value));
        List<Column> totals = totals(
                rows,
                List.of(),
                Stream.concat(Stream.of(Terms.aggregate("count", DataType.BIGINT)), values)
                        .toArray(AggregateCall[]::new));
        Expression single = new Call("single_row", List.of(totals.get(0)), DataType.BOOLEAN);
        return totals.stream().skip(1).map(value -> Terms.onlyIf(single, value)).toList();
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
        DependentJoins input = inputFor(rows, operands);
        input.joinWhere(
                guardOver(input),
                JoinKind.INNER,
                new AggregateNode(rows.plan(), List.of(), totals, null),
                List.of(),
                null);
        return Definition.columns(totals);
    }

    private void join(JoinKind kind, Projection rows, @Nullable Column mark) {
        DependentJoins input = inputFor(rows, List.of());
        input.joinWhere(guardOver(input), kind, rows.plan(), List.of(), mark);
    }

    /** Joins on the comparison of {@code IN} or {@code SOME}. */
    private void compare(
            JoinKind kind, Relation relation, Projection subquery, List<Expression> operands, @Nullable Column mark) {
        DependentJoins input = inputFor(subquery, operands);
        List<Expression> needed = guardOver(input);
        // The join compares every row, so what can fail in its condition must be guarded by itself.
        Predicate<Expression> unsafe = value -> !needed.isEmpty() && Terms.failsOnSomeRows(value);
        Projection rows = ids.materialize(subquery, unsafe);
        List<Expression> values = new ArrayList<>();
        for (Expression operand : operands) {
            Expression safe = unsafe.test(operand) ? Terms.onlyIf(Terms.and(needed), operand) : operand;
            values.add(Evaluators.isVolatile(safe) ? computeOnce(safe, input) : safe);
        }
        Expression holds = Simplifier.simplify(RowComparisons.of(
                relation,
                values.size(),
                (each, i) -> new Comparison(each, values.get(i), rows.fields().get(i))));
        input.joinWhere(
                needed,
                kind,
                rows.plan(),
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
