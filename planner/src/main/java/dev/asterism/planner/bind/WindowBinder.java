package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.executor.plan.WindowCall.Bound;
import dev.asterism.executor.plan.WindowCall.BoundKind;
import dev.asterism.executor.plan.WindowCall.Unit;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.GroupsWindow;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Binds the window functions of one {@code SELECT}. */
final class WindowBinder {
    private static final Set<String> CAN_IGNORE_NULLS = Set.of("lag", "lead", "first_value", "last_value", "nth_value");

    private static final Bound FIRST = new Bound(BoundKind.UNBOUNDED_PRECEDING, null);
    private static final Bound CURRENT = new Bound(BoundKind.CURRENT_ROW, null);
    private static final Bound LAST = new Bound(BoundKind.UNBOUNDED_FOLLOWING, null);

    private final Binding binding;
    private final Map<String, Window> named = new HashMap<>();

    /** A window with what it inherits. The frame is that of its last part. */
    private record Window(List<SqlNode> partition, List<SqlNode> order, SqlWindow frame) {}

    WindowBinder(Binding binding, List<SqlNode> declarations) {
        this.binding = binding;
        for (SqlNode declaration : declarations) {
            SqlIdentifier name = Objects.requireNonNull(((SqlWindow) declaration).getDeclName());
            if (named.put(Catalog.fold(name.getSimple()), resolve(declaration)) != null) {
                throw invalid("window \"" + name + "\" is defined twice", name);
            }
        }
    }

    private Window resolve(SqlNode written) {
        if (written instanceof SqlIdentifier name) {
            Window window = named.get(Catalog.fold(name.getSimple()));
            if (window == null) {
                throw Problems.at(SqlState.UNDEFINED_OBJECT, "window \"" + name + "\" does not exist", name);
            }
            return window;
        }
        SqlWindow window = (SqlWindow) written;
        if (window.getRefName() == null) {
            return new Window(window.getPartitionList(), window.getOrderList(), window);
        }
        Window base = resolve(window.getRefName());
        if (!window.getPartitionList().isEmpty()
                || base.frame().getLowerBound() != null
                || (!window.getOrderList().isEmpty() && !base.order().isEmpty())) {
            throw invalid("a window may add to window \"" + window.getRefName() + "\" but not override it", window);
        }
        return new Window(base.partition(), base.order().isEmpty() ? window.getOrderList() : base.order(), window);
    }

    Expression bind(FunctionCall call, ExpressionBinder binder) {
        checkForm(call);
        Window window = resolve(Objects.requireNonNull(call.window()));
        AggregateCalls.Resolved resolved = AggregateCalls.resolve(call, binder, WindowCatalog::resolve);
        if (AggregateCalls.hasVaryingFraction(resolved, binder.scope(), List.of())) {
            throw Problems.unsupported("a fraction that uses a column, with OVER,", call);
        }
        List<Expression> operands = new ArrayList<>();
        UnaryOperator<Expression> operand = value -> {
            operands.add(value);
            return new Column(operands.size() - 1, value.type());
        };
        AggregateCalls.Filter filter =
                AggregateCalls.Filter.of(call, binding, written -> binder.truthValue(written, "FILTER"));
        AggregateCall function = new AggregateCall(
                resolved.signature().name(),
                filter.guard(resolved).stream().map(operand).toList(),
                call.has(FunctionCall.Modifier.DISTINCT),
                filter.condition() == null ? null : operand.apply(filter.condition()),
                List.of(),
                resolved.signature().result());
        List<Ordering> order = window.order().stream()
                .map(OrderItem::of)
                .map(item -> item.on(operand.apply(binder.operand(item.expression()))))
                .toList();
        WindowCall framed = framed(function, call.has(FunctionCall.Modifier.IGNORE_NULLS), window.frame(), order);
        List<Expression> partition = window.partition().stream()
                .flatMap(key -> Trees.fields(key).stream())
                .map(binder::operand)
                .map(operand)
                .toList();
        return binding.references().defer(new References.Windowed(framed, partition, order), operands, function.type());
    }

    private WindowCall framed(AggregateCall function, boolean ignoreNulls, SqlWindow frame, List<Ordering> order) {
        Unit unit = frame instanceof GroupsWindow ? Unit.GROUPS : frame.isRows() ? Unit.ROWS : Unit.RANGE;
        if (unit == Unit.GROUPS && order.isEmpty()) {
            throw invalid("a frame of GROUPS needs ORDER BY", frame);
        }
        Bound start = bound(frame.getLowerBound(), FIRST, frame, order);
        Bound end = bound(frame.getUpperBound(), CURRENT, frame, order);
        if (start.equals(LAST) || end.equals(FIRST) || side(start) > side(end)) {
            throw invalid("the frame would end before it starts", frame);
        }
        // With no order all rows are peers. A whole partition is spelled in one way, so that equal calls are found.
        boolean whole = (unit == Unit.RANGE && order.isEmpty()) || (start.equals(FIRST) && end.equals(LAST));
        return whole
                ? new WindowCall(function, ignoreNulls, Unit.RANGE, FIRST, LAST, exclusion(frame))
                : new WindowCall(function, ignoreNulls, unit, start, end, exclusion(frame));
    }

    private static WindowCall.Exclusion exclusion(SqlWindow frame) {
        SqlLiteral excluded = frame.getExclude();
        if (SqlWindow.isExcludeCurrentRow(excluded)) {
            return WindowCall.Exclusion.CURRENT_ROW;
        } else if (SqlWindow.isExcludeGroup(excluded)) {
            return WindowCall.Exclusion.GROUP;
        }
        return SqlWindow.isExcludeTies(excluded) ? WindowCall.Exclusion.TIES : WindowCall.Exclusion.NO_OTHERS;
    }

    private static void checkForm(FunctionCall call) {
        String name = call.name();
        boolean aggregate = AggregateCalls.hasAggregateName(call);
        if (!aggregate && FunctionCatalog.has(name)) {
            throw Problems.at(
                    SqlState.WRONG_OBJECT_TYPE, name + " is neither a window function nor an aggregate", call);
        }
        MissingFunctions.refuse(call);
        if (!call.order().isEmpty()) {
            throw Problems.unsupported("an order inside a call with OVER", call);
        }
        if (!aggregate && (call.filter() != null || call.has(FunctionCall.Modifier.DISTINCT))) {
            throw Problems.unsupported("FILTER or DISTINCT in " + name, call);
        }
        if (call.has(FunctionCall.Modifier.IGNORE_NULLS) && !CAN_IGNORE_NULLS.contains(name)) {
            throw Problems.unsupported("IGNORE NULLS in " + name, call);
        }
    }

    private Bound bound(@Nullable SqlNode written, Bound absent, SqlWindow frame, List<Ordering> order) {
        if (!(written instanceof SqlCall relative)) {
            return written == null
                    ? absent
                    : SqlWindow.isCurrentRow(written)
                            ? CURRENT
                            : SqlWindow.isUnboundedPreceding(written) ? FIRST : LAST;
        }
        SqlNode distance = relative.operand(0);
        Expression offset = ConstantBinder.bind(binding, distance, "a frame's offset");
        offset = frame.isRows()
                ? binding.coercions().require(offset, DataType.BIGINT, "a frame's offset", distance)
                : rangeOffset(offset, order, distance);
        return new Bound(
                relative.getKind() == SqlKind.PRECEDING ? BoundKind.PRECEDING : BoundKind.FOLLOWING,
                binding.plans().finish(offset));
    }

    private Expression rangeOffset(Expression offset, List<Ordering> order, SqlNode where) {
        if (order.size() != 1) {
            throw invalid("RANGE with an offset needs exactly one key in ORDER BY", where);
        }
        DataType key = order.get(0).value().type();
        DataType distance = switch (key.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, INTERVAL -> DataType.INTERVAL;
            default -> key;
        };
        TypeKind kind = offset.type().kind();
        if (kind.isNumeric() && key.kind().isNumeric()) {
            return offset;
        }
        boolean adapts = kind == TypeKind.NULL
                || kind == distance.kind()
                || binding.coercions().isUntyped(offset);
        if (!adapts || !(distance.kind().isNumeric() || distance.kind() == TypeKind.INTERVAL)) {
            throw Problems.unsupported("RANGE over " + key + " with an offset of " + offset.type(), where);
        }
        return binding.coercions().coerce(offset, Coercions.typeBeside(distance), where);
    }

    private static int side(Bound bound) {
        return switch (bound.kind()) {
            case UNBOUNDED_PRECEDING, PRECEDING -> -1;
            case CURRENT_ROW -> 0;
            case FOLLOWING, UNBOUNDED_FOLLOWING -> 1;
        };
    }

    private static AsterismException invalid(String message, SqlNode where) {
        return Problems.at(SqlState.WINDOWING_ERROR, message, where);
    }
}
