package dev.asterism.planner.translate;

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
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.decorrelate.DependentJoins;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.jspecify.annotations.Nullable;

/** The input row of one relational operator. Subqueries and windows in its expressions become nodes above the input. */
final class RowScope implements Scope {
    private final RelationTranslator relations;
    private final List<Expression> fields;
    private final List<DependentJoins> inputs;
    private final ExpressionTranslator translator = new ExpressionTranslator(this);
    private final WindowTranslator windows;

    /** There are two inputs only for the condition of a full join, whose subqueries go to the side that they read. */
    RowScope(RelationTranslator relations, List<Expression> fields, List<LogicalPlan> inputs) {
        this.relations = relations;
        this.fields = fields;
        this.inputs = inputs.stream().map(relations::dependentJoins).toList();
        this.windows = new WindowTranslator(translator, relations.ids());
    }

    ExpressionTranslator translator() {
        return translator;
    }

    /** An input, with all that the expressions so far need. */
    LogicalPlan input(int index) {
        inputs.get(index).extend(windows::flush);
        return inputs.get(index).plan();
    }

    /** Keeps the rows that satisfy a conjunct. A subquery that only selects rows is a semi or an anti join. */
    void filter(RexNode conjunct) {
        boolean negated = conjunct.isA(SqlKind.NOT);
        RexNode test = negated ? ((RexCall) conjunct).getOperands().get(0) : conjunct;
        if (test instanceof RexSubQuery subquery
                && (test.isA(SqlKind.EXISTS)
                        || (!negated
                                && (test.isA(SqlKind.IN) || test.isA(SqlKind.SOME))
                                && !comparesOrder(subquery)))) {
            test(subquery, negated ? JoinKind.ANTI : JoinKind.SEMI, null);
            return;
        }
        List<Expression> conditions = Conditions.split(translator.expression(conjunct));
        inputs.get(0).extend(plan -> FilterNode.of(windows.flush(plan), conditions));
    }

    @Override
    public Expression field(RexInputRef field) {
        return fields.get(field.getIndex());
    }

    @Override
    public Expression outerField(RexCorrelVariable row, int index) {
        return relations.outerRow(row.id).get(index);
    }

    @Override
    public Expression window(RexOver window) {
        return windows.add(window);
    }

    @Override
    public Expression subquery(RexSubQuery subquery) {
        if (subquery.isA(SqlKind.SCALAR_QUERY)) {
            return scalar(relations.relation(subquery.rel));
        } else if (comparesOrder(subquery)) {
            return againstExtreme(subquery);
        }
        Column mark = relations.ids().create(DataType.BOOLEAN);
        test(subquery, subquery.isA(SqlKind.EXISTS) ? JoinKind.EXISTS : JoinKind.MARK, mark);
        return subquery.isA(SqlKind.ALL) ? new Not(mark) : mark;
    }

    private static boolean comparesOrder(RexSubQuery subquery) {
        return subquery.op instanceof SqlQuantifyOperator quantifier
                && subquery.getOperands().size() == 1
                && SqlKind.ORDER_COMPARISON.contains(quantifier.comparisonKind);
    }

    /** A value is less than some row if it is less than the largest, which spares comparing every pair. */
    private Expression againstExtreme(RexSubQuery subquery) {
        Relation relation = ExpressionTranslator.relation(((SqlQuantifyOperator) subquery.op).comparisonKind, subquery);
        boolean all = subquery.isA(SqlKind.ALL);
        boolean less = relation == Relation.LESS || relation == Relation.LESS_OR_EQUAL;
        Expression operand = translator.expression(subquery.getOperands().get(0));
        Projection rows = relations.relation(subquery.rel);
        Expression value = rows.fields().get(0);
        Column extreme = relations.ids().create(value.type());
        Column count = relations.ids().create(DataType.BIGINT);
        Column known = relations.ids().create(DataType.BIGINT);
        List<Definition<AggregateCall>> calls = List.of(
                new Definition<>(extreme, Terms.aggregate(less == all ? "min" : "max", value.type(), value)),
                new Definition<>(count, Terms.aggregate("count", DataType.BIGINT)),
                new Definition<>(known, Terms.aggregate("count", DataType.BIGINT, value)));
        inputFor(rows, List.of(operand))
                .join(JoinKind.INNER, new AggregateNode(rows.plan(), List.of(), calls, null), List.of(), null);
        Expression holds = new Comparison(relation, operand, extreme);
        Expression someUnknown = new And(List.of(new Comparison(Relation.LESS, known, count), Terms.UNKNOWN));
        Expression found = new And(List.of(
                new Comparison(Relation.GREATER, count, Terms.bigint(0)),
                new Or(List.of(all ? new Not(holds) : holds, someUnknown))));
        return Simplifier.simplify(all ? new Not(found) : found);
    }

    /** Joins on the comparison of {@code IN} or {@code SOME}. {@code ALL} looks for a row that fails it. */
    private void test(RexSubQuery subquery, JoinKind kind, @Nullable Column mark) {
        Relation relation = switch (subquery.getKind()) {
            case EXISTS, IN -> Relation.EQUAL;
            case SOME, ALL ->
                ExpressionTranslator.relation(((SqlQuantifyOperator) subquery.op).comparisonKind, subquery);
            default -> throw AsterismException.unsupported("a subquery in " + subquery.op.getName());
        };
        List<Expression> operands = translator.expressions(subquery.getOperands());
        if (operands.size() > 1 && relation != Relation.EQUAL && relation != Relation.NOT_EQUAL) {
            throw AsterismException.unsupported("comparing the order of a row with those of a subquery");
        }
        Projection rows = relations.relation(subquery.rel);
        DependentJoins input = inputFor(rows, operands);
        List<Expression> comparisons = new ArrayList<>();
        for (Expression operand : operands) {
            Expression value = Evaluators.isVolatile(operand) ? computeOnce(operand, input) : operand;
            comparisons.add(new Comparison(relation, value, rows.fields().get(comparisons.size())));
        }
        Expression holds = relation == Relation.NOT_EQUAL ? Terms.or(comparisons) : Terms.and(comparisons);
        Expression sought = Simplifier.simplify(subquery.isA(SqlKind.ALL) ? new Not(holds) : holds);
        input.join(
                kind,
                rows.plan(),
                kind == JoinKind.MARK ? Expressions.conjuncts(sought) : Conditions.split(sought),
                mark);
    }

    private Expression computeOnce(Expression value, DependentJoins input) {
        Definition<Expression> computed = relations.ids().define(value);
        input.extend(plan -> new ComputeNode(plan, List.of(computed)));
        return computed.column();
    }

    /** Counts the rows beside taking one, so that a second row is an error only where the value is used. */
    private Expression scalar(Projection rows) {
        Expression value = rows.fields().get(0);
        DependentJoins input = inputFor(rows, List.of());
        if (hasOneRow(rows.plan())) {
            input.join(JoinKind.INNER, rows.plan(), List.of(), null);
            return value;
        }
        Column count = relations.ids().create(DataType.BIGINT);
        Column any = relations.ids().create(value.type());
        List<Definition<AggregateCall>> calls = List.of(
                new Definition<>(count, Terms.aggregate("count", DataType.BIGINT)),
                new Definition<>(any, Terms.aggregate("any_value", value.type(), value)));
        input.join(JoinKind.INNER, new AggregateNode(rows.plan(), List.of(), calls, null), List.of(), null);
        Expression single = new Call("single_row", List.of(count), DataType.BOOLEAN);
        return new Case(List.of(single, any, new Literal(null, value.type())), value.type());
    }

    private static boolean hasOneRow(LogicalPlan plan) {
        return (plan instanceof AggregateNode aggregate && aggregate.isScalar())
                || (plan instanceof ValuesNode values && values.rows().size() == 1);
    }

    private DependentJoins inputFor(Projection subquery, List<Expression> operands) {
        if (inputs.size() == 1) {
            inputs.get(0).extend(windows::flush);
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
}
