package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.PartAssignment;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Binds what the syntax of arrays has beyond calls: constructors, {@code ANY}, and assignments to elements. */
final class ArrayBinder {
    /** The functions that a subscript is written as. */
    static final Set<String> PARTS = Set.of("subscript", "slice");

    private static final String EMPTY = "{}";

    private final ExpressionBinder expressions;
    private final Binding binding;
    private final Coercions coercions;

    ArrayBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.binding = expressions.binding();
        this.coercions = binding.coercions();
    }

    /** {@code ARRAY[...]}. An empty one takes its type from its place, as a quoted literal does. */
    Expression constructor(SqlCall call) {
        List<Expression> written = expressions.operands(call.getOperandList());
        if (written.isEmpty()) {
            return coercions.untyped(new Literal(EMPTY, DataType.VARCHAR), EMPTY);
        }
        DataType element = DataType.NULL;
        for (Expression value : written) {
            if (!coercions.isUntyped(value)) {
                DataType common = TypeRules.commonElement(element, value.type());
                element = common != null ? common : Coercions.commonType(element, value.type(), "ARRAY", call);
            }
        }
        boolean adapts = element.kind() == TypeKind.NULL || written.stream().anyMatch(coercions::isUntyped);
        DataType type = adapts ? Coercions.typeBeside(element) : element;
        return of(
                written.stream()
                        .map(value -> coercions.coerce(value, type, call))
                        .toList(),
                type,
                call);
    }

    /** {@code ARRAY[...]} under a cast, which applies to each element. */
    Expression constructor(SqlCall call, ArrayType type) {
        List<Expression> elements = call.getOperandList().stream()
                .map(element -> {
                    Expression value = expressions.operand(element);
                    arrayOf(value.type(), element);
                    return coercions.cast(value, type.element(), element);
                })
                .toList();
        return elements.isEmpty() ? new Literal(List.of(), type) : of(elements, type.element(), call);
    }

    private static Expression of(List<Expression> elements, DataType element, SqlNode where) {
        return new Call("array_of", elements, arrayOf(element, where));
    }

    private static ArrayType arrayOf(DataType element, SqlNode where) {
        return Problems.locating(where, () -> new ArrayType(element));
    }

    /** {@code ARRAY(query)}: an aggregate of the query's rows, in the order that it gives them. */
    Expression subquery(SqlCall call) {
        BoundQuery query = expressions.subquery(call.operand(0));
        if (query.columns().size() != 1) {
            throw Problems.syntax("the subquery must return one column", call);
        }
        Expression field = query.rows().fields().get(0);
        Expression value = field.type().kind() == TypeKind.NULL ? Terms.cast(field, DataType.VARCHAR) : field;
        ArrayType type = arrayOf(value.type(), call);
        PlanNode rows = query.rows().plan();
        List<AggregateCall.Ordering> order = List.of();
        if (rows instanceof SortNode sort) {
            order = sort.order;
            rows = sort.dropsRows() ? sort : sort.input();
        }
        Definition<AggregateCall> array = new Definition<>(
                binding.plans().ids.create(type),
                new AggregateCall("array_agg", List.of(value), false, null, order, type));
        Projection result = new Projection(
                new AggregateNode(rows, List.of(), List.of(array), null),
                List.of(new Coalesce(List.of(array.column(), new Literal(List.of(), type)), type)));
        return binding.references().defer(new References.Scalar(result), List.of(), type);
    }

    /** Whether a value has a relation to any element. Each converts as it would beside a single value. */
    Expression any(Relation relation, Expression value, SqlNode arrayNode, SqlNode where) {
        Expression array = CatalogCalls.asArray(expressions.operand(arrayNode));
        boolean adapts = coercions.isUntyped(array) || array.type().kind() == TypeKind.NULL;
        if (!adapts && !(array.type() instanceof ArrayType)) {
            throw Problems.at(
                    SqlState.WRONG_OBJECT_TYPE,
                    "ANY and ALL need an array or a subquery, not " + array.type(),
                    arrayNode);
        }
        DataType element = ArrayType.elementOf(array.type());
        if (adapts) {
            element = value.type().kind().isInteger() ? DataType.BIGINT : Coercions.typeBeside(value.type());
        }
        List<Expression> pair = coercions.comparable(value, new Column(0, element), relation.symbol(), where);
        Expression converted = coercions.coerce(array, arrayOf(pair.get(1).type(), where), arrayNode);
        return new Call(relation.anyFunction(), List.of(pair.get(0), converted), DataType.BOOLEAN);
    }

    /** Any number may be an index, as in {@code a[floor(x)]}, and is rounded. */
    static Expression index(Expression written) {
        TypeKind kind = written.type().kind();
        return kind.isNumeric() && !kind.isInteger() ? Terms.cast(written, DataType.BIGINT) : written;
    }

    /** A column's array once a part of it is assigned. */
    Expression assign(Expression array, ColumnDefinition column, PartAssignment assignment) {
        if (column.type().kind() == TypeKind.JSONB) {
            return assignJson(array, column, assignment);
        }
        if (assignment.value() instanceof PartAssignment) {
            throw Problems.at(ArrayType.severalDimensions(), assignment);
        }
        if (!(column.type() instanceof ArrayType type)) {
            throw Problems.at(
                    SqlState.DATATYPE_MISMATCH,
                    "column \"%s\" is of type %s, which takes no subscript".formatted(column.name(), column.type()),
                    assignment);
        }
        boolean slice = assignment.subscript().isSlice();
        Expression value = coercions.assign(
                expressions.bind(assignment.value()), slice ? column : column.withType(type.element()), assignment);
        List<Expression> operands =
                new ArrayList<>(List.of(array, slice ? value : of(List.of(value), type.element(), assignment)));
        for (SqlNode bound : assignment.subscript().bounds()) {
            operands.add(coercions.require(index(expressions.bind(bound)), DataType.BIGINT, "a subscript", bound));
        }
        return new Call(slice ? "with_slice" : "with_element", operands, type);
    }

    private Expression assignJson(Expression json, ColumnDefinition column, PartAssignment assignment) {
        List<Expression> operands = new ArrayList<>(List.of(json));
        SqlNode rest = assignment;
        while (rest instanceof PartAssignment part) {
            Expression step = expressions.bind(part.subscript().bounds().get(0));
            if (part.subscript().isSlice()) {
                throw Problems.at(SqlState.DATATYPE_MISMATCH, "JSONB has no slices", part);
            }
            operands.add(
                    step.type().kind().isInteger()
                            ? step
                            : coercions.require(step, DataType.VARCHAR, "a subscript", part));
            rest = part.value();
        }
        operands.add(1, coercions.assign(expressions.bind(rest), column, assignment));
        return new Call("with_json_part", operands, DataType.JSONB);
    }
}
