package dev.asterism.spark.pushdown;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.function.Signature;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.spark.type.SparkValues;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.connector.expressions.Cast;
import org.apache.spark.sql.connector.expressions.Extract;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/**
 * Translates those of Spark's expressions that give the same value in Asterism for every row, and fail for none. Each
 * result has the type that Spark gives it.
 */
public final class ExpressionTranslator {
    private static final Map<String, Relation> RELATIONS = Map.of(
            "=", Relation.EQUAL,
            "<>", Relation.NOT_EQUAL,
            "<", Relation.LESS,
            "<=", Relation.LESS_OR_EQUAL,
            ">", Relation.GREATER,
            ">=", Relation.GREATER_OR_EQUAL,
            "<=>", Relation.NOT_DISTINCT);

    private final FlatRow row;
    private final Magnitudes magnitudes;

    public ExpressionTranslator(FlatRow row, Magnitudes magnitudes) {
        this.row = row;
        this.magnitudes = magnitudes;
    }

    /** The condition over the flat row; empty if Spark must test it. */
    public Optional<Expression> condition(Predicate predicate) {
        try {
            return Optional.of(translate(predicate));
        } catch (NotTheSame e) {
            return Optional.empty();
        }
    }

    Expression translate(org.apache.spark.sql.connector.expressions.Expression spark) throws NotTheSame {
        if (spark instanceof Literal<?> literal) {
            DataType type = NotTheSame.ifNull(SparkTypes.fromSpark(literal.dataType()));
            return NotTheSame.ifNull(SparkValues.literal(type, literal.value()));
        } else if (spark instanceof NamedReference reference) {
            NotTheSame.unless(reference.fieldNames().length == 1);
            return NotTheSame.ifNull(row.shown(reference.fieldNames()[0]));
        } else if (spark instanceof Cast cast) {
            return widened(translate(cast.expression()), NotTheSame.ifNull(SparkTypes.fromSpark(cast.dataType())));
        } else if (spark instanceof Extract extract) {
            return datePart(extract.field(), translate(extract.source()));
        } else if (spark instanceof GeneralScalarExpression call) {
            List<Expression> operands = new ArrayList<>();
            for (org.apache.spark.sql.connector.expressions.Expression child : call.children()) {
                operands.add(translate(child));
            }
            return call(call.name(), List.copyOf(operands));
        }
        throw new NotTheSame();
    }

    private Expression call(String name, List<Expression> operands) throws NotTheSame {
        NotTheSame.unless(!operands.isEmpty());
        Expression first = operands.get(0);
        Relation relation = RELATIONS.get(name);
        if (relation != null) {
            commonType(operands);
            return new Expression.Comparison(relation, first, operands.get(1));
        }
        return switch (name) {
            case "AND" -> new Expression.And(operands);
            case "OR" -> new Expression.Or(operands);
            case "NOT" -> new Expression.Not(first);
            case "IS_NULL" -> new Expression.IsNull(first);
            case "IS_NOT_NULL" -> new Expression.Not(new Expression.IsNull(first));
            case "IN" -> in(operands);
            case "STARTS_WITH", "ENDS_WITH", "CONTAINS" -> {
                // Spark describes what was pushed as if the pattern were a literal, and may fail on anything else.
                NotTheSame.unless(
                        commonType(operands).equals(DataType.VARCHAR) && operands.get(1) instanceof Expression.Literal);
                yield function(name.toLowerCase(Locale.ROOT), operands, DataType.BOOLEAN);
            }
            case "COALESCE" -> new Expression.Coalesce(operands, commonType(operands));
            case "CASE_WHEN" -> choice(operands);
            case "+", "*" -> arithmetic(name, operands);
            case "-" -> arithmetic(operands.size() == 1 ? "negate" : name, operands);
            case "ABS" -> arithmetic("abs", operands);
            default -> throw new NotTheSame();
        };
    }

    private static DataType commonType(List<Expression> values) throws NotTheSame {
        NotTheSame.unless(values.stream().map(Expression::type).distinct().count() == 1);
        return values.get(0).type();
    }

    /** Spark's answer for the two zeros and for NaN depends on the length of the list. */
    private static Expression in(List<Expression> operands) throws NotTheSame {
        List<Expression> candidates = List.copyOf(operands.subList(1, operands.size()));
        NotTheSame.unless(!commonType(operands).kind().isFloating()
                && !candidates.isEmpty()
                && candidates.stream().allMatch(Expression.Literal.class::isInstance));
        return new Expression.In(operands.get(0), candidates);
    }

    private static Expression choice(List<Expression> operands) throws NotTheSame {
        List<Expression> complete = new ArrayList<>(operands);
        if (operands.size() % 2 == 0) {
            complete.add(new Expression.Literal(null, operands.get(1).type()));
        }
        DataType type = commonType(IntStream.range(0, complete.size())
                .filter(place -> place % 2 == 1 || place == complete.size() - 1)
                .mapToObj(complete::get)
                .toList());
        return new Expression.Case(List.copyOf(complete), type);
    }

    /** Only of dates: the parts of an instant depend on the time zone. */
    private static Expression datePart(String field, Expression date) throws NotTheSame {
        NotTheSame.unless(date.type().equals(DataType.DATE)
                && List.of("YEAR", "QUARTER", "MONTH", "DAY").contains(field));
        return function(field.toLowerCase(Locale.ROOT), List.of(date), DataType.INTEGER);
    }

    private Expression widened(Expression value, DataType to) throws NotTheSame {
        DataType from = value.type();
        if (from.equals(to)) {
            return value;
        }
        if (to.equals(DataType.DOUBLE)) {
            NotTheSame.unless(from.equals(DataType.REAL) || from.kind().isInteger());
        } else {
            NotTheSame.unless(from.kind().isExact()
                    && to.kind().isExact()
                    && to.scale() >= from.scale()
                    && ((Magnitudes.limit(from) <= Magnitudes.limit(to) && from.kind() == to.kind())
                            || magnitudes.isBelow(value, Magnitudes.limit(to))));
        }
        return cast(value, to);
    }

    private Expression arithmetic(String function, List<Expression> operands) throws NotTheSame {
        DataType type;
        if (operands.size() == 2
                && operands.stream().allMatch(operand -> operand.type().kind() == TypeKind.DECIMAL)) {
            type = decimalResult(
                    function, operands.get(0).type(), operands.get(1).type());
        } else {
            type = commonType(operands);
            // Asterism fails a product of doubles that is too small to hold.
            NotTheSame.unless(type.kind().isExact() || (type.equals(DataType.DOUBLE) && !function.equals("*")));
        }
        Expression result = function(function, operands, type);
        NotTheSame.unless(type.kind() == TypeKind.DECIMAL || magnitudes.isBelow(result, Magnitudes.limit(type)));
        return result;
    }

    /** Spark's type, which holds every result exactly. Past 38 digits each engine rounds in its own way. */
    private static DataType decimalResult(String function, DataType left, DataType right) throws NotTheSame {
        boolean product = function.equals("*");
        int scale = product ? left.scale() + right.scale() : Math.max(left.scale(), right.scale());
        int precision = product
                ? left.precision() + right.precision() + 1
                : Math.max(left.precision() - left.scale(), right.precision() - right.scale()) + scale + 1;
        NotTheSame.unless(precision <= DataType.MAX_PRECISION);
        return DataType.decimal(precision, scale);
    }

    private static Expression function(String name, List<Expression> operands, DataType sparkType) {
        Signature signature = FunctionCatalog.resolve(name, Expressions.types(operands));
        List<Expression> arguments = IntStream.range(0, operands.size())
                .mapToObj(place ->
                        cast(operands.get(place), signature.parameters().get(place)))
                .toList();
        return cast(new Expression.Call(signature.name(), arguments, signature.result()), sparkType);
    }

    static Expression cast(Expression value, DataType type) {
        return value.type().equals(type) ? value : new Expression.Cast(value, type, false);
    }
}
