package dev.asterism.planner.translate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.algebra.CatalogFunction;
import dev.asterism.planner.algebra.Conversion;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.type.Literals;
import dev.asterism.planner.type.TypeMapping;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/** Translates Calcite's expressions to the executor's, simplifying them on the way. */
public final class ExpressionTranslator {
    private final Scope scope;

    ExpressionTranslator(Scope scope) {
        this.scope = scope;
    }

    /** Translates an expression over one row, such as a check or a default. Each field is the channel of its index. */
    public static Expression translate(RexNode node) {
        return new ExpressionTranslator(new SingleRow()).expression(node);
    }

    Expression expression(RexNode node) {
        if (node instanceof RexInputRef field) {
            return scope.field(field);
        } else if (node instanceof RexLiteral literal) {
            return new Literal(Literals.value(literal), type(node));
        } else if (node instanceof RexDynamicParam parameter) {
            return new Parameter(parameter.getIndex(), type(node));
        } else if (node instanceof RexFieldAccess access
                && access.getReferenceExpr() instanceof RexCorrelVariable row) {
            return scope.outerField(row, access.getField().getIndex());
        } else if (node instanceof RexSubQuery subquery) {
            return scope.subquery(subquery);
        } else if (node instanceof RexOver window) {
            return scope.window(window);
        } else if (node instanceof RexCall call) {
            return Simplifier.simplifyRoot(call(call, expressions(call.getOperands())));
        }
        throw AsterismException.unsupported("the expression " + node);
    }

    List<Expression> expressions(List<RexNode> nodes) {
        List<Expression> expressions = new ArrayList<>(nodes.size());
        for (RexNode node : nodes) {
            expressions.add(expression(node));
        }
        return expressions;
    }

    private static Expression call(RexCall call, List<Expression> operands) {
        if (call.getOperator() instanceof CatalogFunction function) {
            return new Call(function.getName(), operands, type(call));
        } else if (call.getOperator() instanceof Conversion conversion) {
            return new Cast(operands.get(0), type(call), conversion.isAssignment());
        }
        return switch (call.getKind()) {
            case AND -> new And(castAll(operands, DataType.BOOLEAN));
            case OR -> new Or(castAll(operands, DataType.BOOLEAN));
            case NOT -> not(operands.get(0));
            case IS_NULL -> new IsNull(operands.get(0));
            case IS_NOT_NULL -> not(new IsNull(operands.get(0)));
            case IS_TRUE -> isTrue(operands.get(0));
            case IS_NOT_TRUE -> not(isTrue(operands.get(0)));
            case IS_FALSE -> isTrue(not(operands.get(0)));
            case IS_NOT_FALSE -> not(isTrue(not(operands.get(0))));
            case IS_DISTINCT_FROM -> not(new Comparison(Relation.NOT_DISTINCT, operands.get(0), operands.get(1)));
            case CAST -> new Cast(operands.get(0), type(call), false);
            case COALESCE -> new Coalesce(castAll(operands, type(call)), type(call));
            case CASE -> branches(operands, type(call));
            default -> new Comparison(relation(call.getKind(), call), operands.get(0), operands.get(1));
        };
    }

    /** The relation of a comparison of this kind, which is the call's own or the one that it quantifies. */
    static Relation relation(SqlKind kind, RexCall call) {
        return switch (kind) {
            case EQUALS -> Relation.EQUAL;
            case NOT_EQUALS -> Relation.NOT_EQUAL;
            case LESS_THAN -> Relation.LESS;
            case LESS_THAN_OR_EQUAL -> Relation.LESS_OR_EQUAL;
            case GREATER_THAN -> Relation.GREATER;
            case GREATER_THAN_OR_EQUAL -> Relation.GREATER_OR_EQUAL;
            case IS_NOT_DISTINCT_FROM -> Relation.NOT_DISTINCT;
            default ->
                throw AsterismException.unsupported(
                        "the operator " + call.getOperator().getName());
        };
    }

    private static Expression branches(List<Expression> operands, DataType type) {
        int last = operands.size() - 1;
        return new Case(
                IntStream.rangeClosed(0, last)
                        .mapToObj(i -> cast(operands.get(i), i % 2 == 0 && i < last ? DataType.BOOLEAN : type))
                        .toList(),
                type);
    }

    private static Expression not(Expression operand) {
        return Simplifier.simplifyRoot(new Not(cast(Simplifier.simplifyRoot(operand), DataType.BOOLEAN)));
    }

    private static Expression isTrue(Expression operand) {
        return Terms.isTrue(cast(operand, DataType.BOOLEAN));
    }

    private static List<Expression> castAll(List<Expression> values, DataType type) {
        return values.stream().map(value -> cast(value, type)).toList();
    }

    /** Converts values by position, folding constants. */
    static List<Expression> castEach(List<Expression> values, List<DataType> types) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> cast(values.get(i), types.get(i)))
                .toList();
    }

    static Expression cast(Expression value, DataType type) {
        return value.type().equals(type) ? value : Simplifier.simplifyRoot(Terms.cast(value, type));
    }

    static DataType type(RexNode node) {
        return TypeMapping.toDataType(node.getType());
    }

    private static final class SingleRow implements Scope {
        @Override
        public Expression field(RexInputRef field) {
            return new Column(field.getIndex(), type(field));
        }

        @Override
        public Expression outerField(RexCorrelVariable row, int index) {
            throw AsterismException.unsupported("a reference to an enclosing query in this place");
        }

        @Override
        public Expression subquery(RexSubQuery subquery) {
            throw AsterismException.unsupported("a subquery in this place");
        }

        @Override
        public Expression window(RexOver window) {
            throw AsterismException.unsupported("a window function in this place");
        }
    }
}
