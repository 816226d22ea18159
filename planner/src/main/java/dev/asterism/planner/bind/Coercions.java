package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.statement.TextReading;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's implicit conversions. A quoted literal or a text parameter is <em>untyped</em>: it takes the type that its
 * place asks for, though never a length or a scale that would lose part of it.
 */
final class Coercions {
    /** The functions that give one of their arguments, in its own type. */
    private static final Set<String> CHOOSING = Set.of("greatest", "least", "nullif");

    private final Parameters parameters;
    private final ZonedLiterals zoned;

    /** With their text, where that is known. */
    private final IdentityHashMap<Expression, @Nullable String> untyped = new IdentityHashMap<>();

    Coercions(Parameters parameters, ZonedLiterals zoned) {
        this.zoned = zoned;
        this.parameters = parameters;
    }

    /** {@code AND} of one operand or more. */
    static Expression and(List<Expression> operands) {
        return Terms.and(flatten(operands, And.class));
    }

    static Expression or(List<Expression> operands) {
        return Terms.or(flatten(operands, Or.class));
    }

    private static List<Expression> flatten(List<Expression> operands, Class<? extends Expression> connective) {
        List<Expression> flat = new ArrayList<>();
        operands.forEach(
                operand -> flat.addAll(connective.isInstance(operand) ? operand.operands() : List.of(operand)));
        return flat;
    }

    Expression untyped(Expression node, @Nullable String text) {
        untyped.put(node, text);
        return node;
    }

    boolean isUntyped(Expression node) {
        return untyped.containsKey(node);
    }

    /** An explicit {@code CAST}. */
    Expression cast(Expression value, DataType target, SqlNode where) {
        if (!TypeRules.canCast(value.type(), target)) {
            throw Problems.at(SqlState.CANNOT_CAST, "cannot cast " + value.type() + " to " + target, where);
        }
        Expression result = coerce(value, target, where);
        untyped.remove(value);
        return result;
    }

    /** Converts a value for storing in a column. */
    Expression assign(Expression value, ColumnDefinition column, SqlNode where) {
        checkAssignable(value.type(), isUntyped(value), column, where);
        return convert(value, column.type(), true, where);
    }

    static void checkAssignable(DataType type, boolean untyped, ColumnDefinition column, SqlNode where) {
        if (!untyped && !TypeRules.canAssign(type, column.type())) {
            throw Problems.at(
                    SqlState.DATATYPE_MISMATCH,
                    "column \"%s\" is of type %s, but its value is of type %s"
                            .formatted(column.name(), column.type(), type),
                    where);
        }
    }

    /** Converts a value where the conversion is known to be allowed. */
    Expression coerce(Expression value, DataType target, SqlNode where) {
        return convert(value, target, false, where);
    }

    private Expression convert(Expression value, DataType target, boolean assignment, SqlNode where) {
        String text = untyped.get(value);
        if (text != null
                && !target.kind().isText()
                && !CatalogType.showsNames(target)
                && target.kind() != TypeKind.NULL) {
            // Read here only so that a failure has a place.
            Problems.locating(where, () -> TextReading.read(text, target));
            if (value instanceof Parameter lifted) {
                parameters.noteReading(new TextReading(lifted.index(), target));
            }
        }
        zoned.noteConversion(value, target);
        return convert(value, target, assignment);
    }

    private Expression convert(Expression value, DataType target, boolean assignment) {
        if (Terms.isNull(value)) {
            return new Literal(null, target);
        }
        if (value instanceof Parameter parameter && value.type().kind() == TypeKind.NULL) {
            DataType given = CatalogType.showsNames(target) ? RowValues.outside(target) : target;
            parameters.infer(parameter.index(), given);
            return Terms.cast(new Parameter(parameter.index(), given), target);
        }
        if (value instanceof Literal integer
                && value.type().kind().isInteger()
                && target.kind().isInteger()
                && TypeRules.canCoerce(value.type(), target)) {
            return new Literal(integer.value(), target);
        }
        return value.type().equals(target) ? value : new Cast(value, target, assignment);
    }

    /** A query's columns in other types. */
    static BoundQuery convert(BoundQuery query, List<DataType> types) {
        List<Expression> fields = new ArrayList<>();
        for (Expression field : query.rows().fields()) {
            DataType type = types.get(fields.size());
            fields.add(field.type().equals(type) ? field : Simplifier.simplifyRoot(new Cast(field, type, false)));
        }
        return new BoundQuery(new Projection(query.rows().plan(), fields), query.columns());
    }

    /** A value that must be of one kind, such as a condition. */
    Expression require(Expression value, DataType type, String what, SqlNode where) {
        if (!isUntyped(value) && !TypeRules.canCoerce(value.type(), type)) {
            throw Problems.at(
                    SqlState.DATATYPE_MISMATCH,
                    "%s must be of type %s, not %s".formatted(what, type, value.type()),
                    where);
        }
        return coerce(value, type, where);
    }

    /** Gives values one type, as the branches of {@code CASE} need. */
    List<Expression> unify(List<Expression> values, String what, SqlNode where) {
        DataType typed = DataType.NULL;
        for (Expression value : values) {
            typed = isUntyped(value) ? typed : commonType(typed, value.type(), what, where);
        }
        DataType common = typed;
        for (Expression value : values) {
            common = isUntyped(value) ? commonType(common, typeBeside(typed, value), what, where) : common;
        }
        DataType target = common;
        return values.stream().map(value -> coerce(value, target, where)).toList();
    }

    /** {@code CASE}, with one result more than conditions. */
    Expression choose(List<Expression> conditions, List<Expression> results, SqlNode where) {
        // Where the first value decides the type, that of ELSE counts as the first.
        List<Expression> elseFirst = new ArrayList<>(results);
        Collections.rotate(elseFirst, 1);
        List<Expression> unified = unify(elseFirst, "CASE", where);
        List<Expression> operands = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            operands.add(conditions.get(i));
            operands.add(unified.get(i + 1));
        }
        operands.add(unified.get(0));
        return new Case(operands, unified.get(0).type());
    }

    static DataType commonType(DataType left, DataType right, String what, SqlNode where) {
        DataType common = TypeRules.commonType(left, right);
        if (common == null) {
            throw Problems.at(
                    SqlState.DATATYPE_MISMATCH, "%s cannot mix %s and %s".formatted(what, left, right), where);
        }
        return common;
    }

    /** Makes two values comparable. Neither is converted if the executor can compare them as they are. */
    List<Expression> comparable(Expression left, Expression right, String operator, SqlNode where) {
        Expression first = adapt(left, right, where);
        Expression second = adapt(right, first, where);
        TypeKind firstKind = first.type().kind();
        TypeKind secondKind = second.type().kind();
        if (firstKind != secondKind && firstKind.isText() && secondKind.isText()) {
            return List.of(besideChar(first), besideChar(second));
        }
        requireOrder(first.type(), where);
        if ((firstKind == secondKind
                        && firstKind != TypeKind.ENUM
                        && first.type().parts().isEmpty())
                || (firstKind.isExactAtAnyScale() && secondKind.isExactAtAnyScale())
                || (firstKind.isFloating() && secondKind.isFloating())) {
            return List.of(first, second);
        }
        DataType common = TypeRules.commonType(first.type(), second.type());
        if (common == null) {
            throw Problems.at(
                    SqlState.UNDEFINED_FUNCTION,
                    "operator %s %s %s does not exist".formatted(first.type(), operator, second.type()),
                    where);
        }
        return List.of(coerce(first, common, where), coerce(second, common, where));
    }

    /** Refuses to compare, sort or group a type that has no equality. */
    static void requireOrder(DataType type, SqlNode where) {
        if (type.holds(TypeKind.JSON)) {
            throw Problems.at(SqlState.UNDEFINED_FUNCTION, "values of type JSON cannot be compared", where)
                    .withHint("Cast them to JSONB.");
        }
    }

    /** Beside a CHAR, a VARCHAR loses its trailing spaces. What a function makes is PostgreSQL's TEXT, which keeps them. */
    private static Expression besideChar(Expression text) {
        boolean computed =
                text instanceof Call call && !References.isDeferred(call) && !CHOOSING.contains(call.function());
        return text.type().kind() == TypeKind.CHAR || computed ? text : new Cast(text, DataType.character(0), false);
    }

    /**
     * The type that the constants of an {@code IN} list take together, where that differs from comparing each by itself.
     * So {@code 0.1} finds a {@code REAL} in a list, as in PostgreSQL, though not after an equals sign.
     */
    @Nullable
    DataType listType(Expression value, List<Expression> constants) {
        List<TypeKind> kinds = Stream.concat(Stream.of(value), constants.stream())
                .filter(each -> !isUntyped(each))
                .map(each -> each.type().kind())
                .filter(kind -> kind != TypeKind.NULL)
                .toList();
        if (constants.size() < 2 || kinds.isEmpty()) {
            return null;
        }
        if (kinds.contains(TypeKind.REAL)
                && kinds.stream().allMatch(kind -> kind == TypeKind.REAL || kind.isExactAtAnyScale())) {
            return DataType.REAL;
        }
        return kinds.contains(TypeKind.CHAR) && kinds.stream().allMatch(TypeKind::isText)
                ? DataType.of(kinds.get(0), 0)
                : null;
    }

    private Expression adapt(Expression value, Expression other, SqlNode where) {
        DataType beside = other.type();
        if (value.type().kind() == TypeKind.NULL) {
            return coerce(value, beside, where);
        }
        if (!isUntyped(value)) {
            return value;
        }
        return coerce(
                value,
                beside.kind().isInteger() && !CatalogType.showsNames(beside)
                        ? DataType.BIGINT
                        : typeBeside(beside, value),
                where);
    }

    private DataType typeBeside(DataType other, Expression untypedValue) {
        String text = untyped.get(untypedValue);
        if (other.kind() == TypeKind.DECIMAL && text != null && untypedValue instanceof Literal) {
            try {
                return Trees.numberOf(new BigDecimal(text.strip()), false).type();
            } catch (NumberFormatException e) {
                return DataType.NUMERIC; // It may be NaN. Otherwise converting the text reports the failure.
            }
        }
        return typeBeside(other);
    }

    /** The type of an untyped value of unknown text, beside a value of another type. */
    static DataType typeBeside(DataType other) {
        return other.kind() == TypeKind.NULL ? DataType.VARCHAR : TypeRules.unsized(other);
    }
}
