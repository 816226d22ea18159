package dev.asterism.planner.bind;

import dev.asterism.executor.function.TypeRules;
import dev.asterism.planner.algebra.Conversion;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.type.AsterismRexBuilder;
import dev.asterism.planner.type.Literals;
import dev.asterism.planner.type.TypeMapping;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's implicit conversions. A quoted literal or a text parameter is <em>untyped</em>: it takes the type that its
 * place asks for, though never a length or a scale that would lose part of it.
 */
final class Coercions {
    /** What a text parameter becomes beside a decimal, since its digits are not known. */
    private static final int UNKNOWN_SCALE = 18;

    private final AsterismRexBuilder builder;
    private final Rels rels;
    private final Parameters parameters;

    /** With their text, where that is known. */
    private final IdentityHashMap<RexNode, @Nullable String> untyped = new IdentityHashMap<>();

    Coercions(AsterismRexBuilder builder, Rels rels, Parameters parameters) {
        this.builder = builder;
        this.rels = rels;
        this.parameters = parameters;
    }

    static DataType typeOf(RexNode node) {
        return TypeMapping.toDataType(node.getType());
    }

    RelDataType relType(DataType type, boolean nullable) {
        return TypeMapping.toRelType(builder.getTypeFactory(), type, nullable);
    }

    RexLiteral literal(@Nullable Object value, DataType type) {
        return Literals.of(builder, value, type);
    }

    RexNode parameter(int index, DataType type, boolean nullable) {
        return builder.makeDynamicParam(relType(type, nullable), index);
    }

    /** A call of one of Calcite's operators. It may be NULL whatever its operands, since grouping sets can make them so. */
    RexNode call(SqlOperator operator, DataType type, List<RexNode> operands) {
        return builder.makeCall(relType(type, true), operator, operands);
    }

    RexNode test(SqlOperator operator, RexNode... operands) {
        return call(operator, DataType.BOOLEAN, List.of(operands));
    }

    /** {@code AND} or {@code OR} of one operand or more. */
    RexNode connect(SqlOperator connective, List<RexNode> operands) {
        List<RexNode> flat = RexUtil.flatten(operands, connective).stream()
                .<RexNode>map(operand -> operand)
                .toList();
        return flat.size() == 1 ? flat.get(0) : call(connective, DataType.BOOLEAN, flat);
    }

    RexNode untyped(RexNode node, @Nullable String text) {
        untyped.put(node, text);
        return node;
    }

    boolean isUntyped(RexNode node) {
        return untyped.containsKey(node);
    }

    /** An explicit {@code CAST}. */
    RexNode cast(RexNode value, DataType target, SqlNode where) {
        if (!TypeRules.canCast(typeOf(value), target)) {
            throw Problems.at(SqlState.CANNOT_CAST, "cannot cast " + typeOf(value) + " to " + target, where);
        }
        RexNode result = coerce(value, target, where);
        untyped.remove(value);
        return result;
    }

    /** Converts a value for storing in a column. */
    RexNode assign(RexNode value, ColumnDefinition column, SqlNode where) {
        checkAssignable(typeOf(value), isUntyped(value), column, where);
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
    RexNode coerce(RexNode value, DataType target, SqlNode where) {
        return convert(value, target, false, where);
    }

    private RexNode convert(RexNode value, DataType target, boolean assignment, SqlNode where) {
        String text = untyped.get(value);
        if (text != null && !target.kind().isText() && target.kind() != TypeKind.NULL) {
            // Parsed here only so that a failure has a place. Its value may depend on the time zone of the run.
            Problems.locating(
                    where, () -> ValueParser.of(target, ZoneOffset.UTC).parse(text));
        }
        return convert(value, target, assignment);
    }

    private RexNode convert(RexNode value, DataType target, boolean assignment) {
        if (RexLiteral.isNullLiteral(value)) {
            return literal(null, target);
        }
        if (value instanceof RexDynamicParam parameter && typeOf(value).kind() == TypeKind.NULL) {
            parameters.infer(parameter.getIndex(), target);
            return parameter(parameter.getIndex(), target, true);
        }
        boolean widensInteger = typeOf(value).kind().isInteger()
                && target.kind().isInteger()
                && TypeRules.canCoerce(typeOf(value), target);
        return widensInteger && value instanceof RexLiteral integer
                ? literal(Literals.value(integer), target)
                : Conversion.of(builder, value, target, assignment);
    }

    /** A query's first columns in other types. */
    RelNode convert(BoundQuery query, List<DataType> types, boolean assignment) {
        if (query.types().equals(types)) {
            return query.rel();
        }
        List<RexNode> fields = Rels.fields(query.rel());
        List<RexNode> converted = IntStream.range(0, types.size())
                .mapToObj(i -> convert(fields.get(i), types.get(i), assignment))
                .toList();
        return rels.project(query.rel(), converted, Set.of());
    }

    /** A value that must be of one kind, such as a condition. */
    RexNode require(RexNode value, DataType type, String what, SqlNode where) {
        if (!isUntyped(value) && !TypeRules.canCoerce(typeOf(value), type)) {
            throw Problems.at(
                    SqlState.DATATYPE_MISMATCH,
                    "%s must be of type %s, not %s".formatted(what, type, typeOf(value)),
                    where);
        }
        return coerce(value, type, where);
    }

    /** Gives values one type, as the branches of {@code CASE} need. */
    List<RexNode> unify(List<RexNode> values, String what, SqlNode where) {
        DataType typed = DataType.NULL;
        for (RexNode value : values) {
            typed = isUntyped(value) ? typed : commonType(typed, typeOf(value), what, where);
        }
        DataType common = typed;
        for (RexNode value : values) {
            common = isUntyped(value) ? commonType(common, typeBeside(typed, value), what, where) : common;
        }
        DataType target = common;
        return values.stream().map(value -> coerce(value, target, where)).toList();
    }

    /** {@code CASE}, with one result more than conditions. */
    RexNode choose(List<RexNode> conditions, List<RexNode> results, SqlNode where) {
        List<RexNode> unified = unify(results, "CASE", where);
        List<RexNode> operands = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            operands.add(conditions.get(i));
            operands.add(unified.get(i));
        }
        operands.add(unified.get(conditions.size()));
        return call(SqlStdOperatorTable.CASE, typeOf(unified.get(0)), operands);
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
    List<RexNode> comparable(RexNode left, RexNode right, String operator, SqlNode where) {
        RexNode first = adapt(left, right, where);
        RexNode second = adapt(right, first, where);
        TypeKind firstKind = typeOf(first).kind();
        TypeKind secondKind = typeOf(second).kind();
        if (firstKind == secondKind
                || (firstKind.isExact() && secondKind.isExact())
                || (firstKind.isFloating() && secondKind.isFloating())
                || (firstKind.isText() && secondKind.isText())) {
            return List.of(first, second);
        }
        DataType common = TypeRules.commonType(typeOf(first), typeOf(second));
        if (common == null) {
            throw Problems.at(
                    SqlState.UNDEFINED_FUNCTION,
                    "operator %s %s %s does not exist".formatted(typeOf(first), operator, typeOf(second)),
                    where);
        }
        return List.of(coerce(first, common, where), coerce(second, common, where));
    }

    private RexNode adapt(RexNode value, RexNode other, SqlNode where) {
        DataType beside = typeOf(other);
        if (typeOf(value).kind() == TypeKind.NULL) {
            return coerce(value, beside, where);
        }
        if (!isUntyped(value)) {
            return value;
        }
        return coerce(value, beside.kind().isInteger() ? DataType.BIGINT : typeBeside(beside, value), where);
    }

    private DataType typeBeside(DataType other, RexNode untypedValue) {
        String text = untyped.get(untypedValue);
        if (other.kind() == TypeKind.DECIMAL && text != null && untypedValue instanceof RexLiteral) {
            try {
                return Trees.numberOf(new BigDecimal(text.strip()), false).type();
            } catch (NumberFormatException e) {
                return other; // Converting the text to this reports the failure.
            }
        }
        return typeBeside(other);
    }

    /** The type of an untyped value of unknown text, beside a value of another type. */
    static DataType typeBeside(DataType other) {
        return switch (other.kind()) {
            case NULL -> DataType.VARCHAR;
            case CHAR, VARCHAR, VARBINARY -> new DataType(other.kind(), 0, 0);
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> new DataType(other.kind(), DataType.MAX_TIME_PRECISION, 0);
            case DECIMAL -> DataType.decimal(DataType.MAX_PRECISION, Math.max(other.scale(), UNKNOWN_SCALE));
            default -> other;
        };
    }
}
