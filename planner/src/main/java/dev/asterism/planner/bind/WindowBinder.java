package dev.asterism.planner.bind;

import com.google.common.collect.ImmutableList;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.planner.algebra.WindowFunction;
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
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Binds the window functions of one {@code SELECT}. */
final class WindowBinder {
    private static final Set<String> CAN_IGNORE_NULLS = Set.of("lag", "lead", "first_value", "last_value", "nth_value");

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

    RexNode bind(FunctionCall call, ExpressionBinder binder) {
        checkForm(call);
        Window window = resolve(Objects.requireNonNull(call.window()));
        AggregateCalls.Resolved resolved = AggregateCalls.resolve(call, binder, WindowCatalog::resolve);
        if (AggregateCalls.hasVaryingFraction(resolved, List.of())) {
            throw Problems.unsupported("a fraction that uses a column, with OVER,", call.getParserPosition());
        }
        List<RexNode> operands = new ArrayList<>(resolved.arguments());
        if (call.filter() != null) {
            operands.add(binder.truthValue(call.filter(), "FILTER"));
        }
        List<RexFieldCollation> order = window.order().stream()
                .map(OrderItem::of)
                .map(item -> item.on(binder.operand(item.expression())))
                .toList();
        SqlWindow frame = window.frame();
        boolean groups = frame instanceof GroupsWindow;
        if (groups && order.isEmpty()) {
            throw invalid("a frame of GROUPS needs ORDER BY", frame);
        }
        RexWindowBound start = bound(frame.getLowerBound(), RexWindowBounds.UNBOUNDED_PRECEDING, frame, order);
        RexWindowBound end = bound(frame.getUpperBound(), RexWindowBounds.CURRENT_ROW, frame, order);
        if (start.isUnboundedFollowing() || end.isUnboundedPreceding() || side(start) > side(end)) {
            throw invalid("the frame would end before it starts", frame);
        }
        RelDataType type = AggregateCalls.resultType(binding.coercions(), resolved.signature());
        return over(
                new WindowFunction(resolved.signature().name(), type, groups, call.filter() != null),
                type,
                operands,
                binder.operands(window.partition().stream()
                        .flatMap(key -> Trees.fields(key).stream())
                        .toList()),
                order,
                new Frame(frame.isRows(), start, end, RexWindowExclusion.create(frame.getExclude())),
                call);
    }

    /** Numbers the rows of each partition in an order. */
    RexNode rowNumber(List<RexNode> partition, List<RexFieldCollation> order) {
        RelDataType type = binding.coercions().relType(DataType.BIGINT, false);
        Frame frame = new Frame(
                true,
                RexWindowBounds.UNBOUNDED_PRECEDING,
                RexWindowBounds.CURRENT_ROW,
                RexWindowExclusion.EXCLUDE_NO_OTHER);
        return over(
                new WindowFunction("row_number", type, false, false), type, List.of(), partition, order, frame, null);
    }

    private record Frame(boolean rows, RexWindowBound start, RexWindowBound end, RexWindowExclusion exclusion) {}

    private RexNode over(
            WindowFunction function,
            RelDataType type,
            List<RexNode> operands,
            List<RexNode> partition,
            List<RexFieldCollation> order,
            Frame frame,
            @Nullable FunctionCall call) {
        return binding.rels()
                .builder()
                .makeOver(
                        type,
                        function,
                        operands,
                        partition,
                        ImmutableList.copyOf(order),
                        frame.start(),
                        frame.end(),
                        frame.exclusion(),
                        frame.rows(),
                        /* allowPartial= */ true,
                        /* nullWhenCountZero= */ false,
                        call != null && call.has(FunctionCall.Modifier.DISTINCT),
                        call != null && call.has(FunctionCall.Modifier.IGNORE_NULLS));
    }

    private static void checkForm(FunctionCall call) {
        String name = call.name();
        boolean aggregate = AggregateCalls.hasAggregateName(call);
        if (!aggregate && FunctionCatalog.names().contains(name)) {
            throw Problems.at(
                    SqlState.WRONG_OBJECT_TYPE, name + " is neither a window function nor an aggregate", call);
        }
        MissingFunctions.refuse(call);
        if (!call.order().isEmpty()) {
            throw Problems.unsupported("an order inside a call with OVER", call.getParserPosition());
        }
        if (!aggregate && (call.filter() != null || call.has(FunctionCall.Modifier.DISTINCT))) {
            throw Problems.unsupported("FILTER or DISTINCT in " + name, call.getParserPosition());
        }
        if (call.has(FunctionCall.Modifier.IGNORE_NULLS) && !CAN_IGNORE_NULLS.contains(name)) {
            throw Problems.unsupported("IGNORE NULLS in " + name, call.getParserPosition());
        }
    }

    private RexWindowBound bound(
            @Nullable SqlNode written, RexWindowBound absent, SqlWindow frame, List<RexFieldCollation> order) {
        if (!(written instanceof SqlCall relative)) {
            return written == null ? absent : RexWindowBounds.create(written, null);
        }
        SqlNode distance = relative.operand(0);
        RexNode offset = ConstantBinder.bind(binding, distance, "a frame's offset");
        offset = frame.isRows()
                ? binding.coercions().require(offset, DataType.BIGINT, "a frame's offset", distance)
                : rangeOffset(offset, order, distance);
        return relative.getKind() == SqlKind.PRECEDING
                ? RexWindowBounds.preceding(offset)
                : RexWindowBounds.following(offset);
    }

    private RexNode rangeOffset(RexNode offset, List<RexFieldCollation> order, SqlNode where) {
        if (order.size() != 1) {
            throw invalid("RANGE with an offset needs exactly one key in ORDER BY", where);
        }
        DataType key = Coercions.typeOf(order.get(0).getKey());
        DataType distance = switch (key.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, INTERVAL -> DataType.INTERVAL;
            default -> key;
        };
        TypeKind kind = Coercions.typeOf(offset).kind();
        if (kind.isNumeric() && key.kind().isNumeric()) {
            return offset;
        }
        boolean adapts = kind == TypeKind.NULL
                || kind == distance.kind()
                || binding.coercions().isUntyped(offset);
        if (!adapts || !(distance.kind().isNumeric() || distance.kind() == TypeKind.INTERVAL)) {
            throw Problems.unsupported(
                    "RANGE over " + key + " with an offset of " + Coercions.typeOf(offset), where.getParserPosition());
        }
        return binding.coercions().coerce(offset, Coercions.typeBeside(distance), where);
    }

    private static int side(RexWindowBound bound) {
        return bound.isPreceding() ? -1 : bound.isFollowing() ? 1 : 0;
    }

    private static AsterismException invalid(String message, SqlNode where) {
        return Problems.at(SqlState.WINDOWING_ERROR, message, where);
    }
}
