package dev.asterism.planner.translate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.function.Signature;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.planner.algebra.WindowFunction;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.storage.error.AsterismException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;

/** Collects the window calls of a projection, so that those over one window share a node. */
final class WindowTranslator {
    private record Window(List<Expression> partition, List<Ordering> order) {}

    private final ExpressionTranslator translator;
    private final ColumnIds ids;
    private final Map<Window, Map<WindowCall, Column>> pending = new LinkedHashMap<>();

    WindowTranslator(ExpressionTranslator translator, ColumnIds ids) {
        this.translator = translator;
        this.ids = ids;
    }

    /** The value of a call, which exists after the next {@link #flush}. */
    Expression add(RexOver over) {
        if (!(over.getAggOperator() instanceof WindowFunction function)) {
            throw AsterismException.unsupported(
                    "the window function " + over.getAggOperator().getName());
        }
        RexWindow window = over.getWindow();
        List<Expression> arguments = translator.expressions(over.getOperands());
        Expression filter = function.filtered() ? arguments.remove(arguments.size() - 1) : null;
        Signature signature = WindowCatalog.resolve(function.function(), Expressions.types(arguments));
        WindowCall call = new WindowCall(
                new AggregateCall(
                        signature.name(),
                        ExpressionTranslator.castEach(arguments, signature.parameters()),
                        over.isDistinct(),
                        filter,
                        List.of(),
                        signature.result()),
                over.ignoreNulls(),
                function.groups()
                        ? WindowCall.Unit.GROUPS
                        : window.isRows() ? WindowCall.Unit.ROWS : WindowCall.Unit.RANGE,
                bound(window.getLowerBound()),
                bound(window.getUpperBound()),
                exclusion(window.getExclude()));
        List<Ordering> order = window.orderKeys.stream()
                .map(key -> AggregateTranslator.ordering(
                        translator.expression(key.left), key.getDirection(), key.getNullDirection()))
                .toList();
        Column value = pending.computeIfAbsent(
                        new Window(translator.expressions(window.partitionKeys), order), key -> new LinkedHashMap<>())
                .computeIfAbsent(call, key -> ids.create(signature.result()));
        return ExpressionTranslator.cast(value, ExpressionTranslator.type(over));
    }

    /** Computes the calls collected so far above a plan. */
    LogicalPlan flush(LogicalPlan input) {
        LogicalPlan plan = input;
        for (Map.Entry<Window, Map<WindowCall, Column>> window : pending.entrySet()) {
            List<Definition<WindowCall>> calls = new ArrayList<>();
            window.getValue().forEach((call, column) -> calls.add(new Definition<>(column, call)));
            plan = new WindowNode(
                    plan, window.getKey().partition(), window.getKey().order(), calls);
        }
        pending.clear();
        return plan;
    }

    private WindowCall.Bound bound(RexWindowBound bound) {
        if (bound.isCurrentRow()) {
            return new WindowCall.Bound(WindowCall.BoundKind.CURRENT_ROW, null);
        }
        RexNode offset = bound.getOffset();
        if (offset == null) {
            return new WindowCall.Bound(
                    bound.isPreceding()
                            ? WindowCall.BoundKind.UNBOUNDED_PRECEDING
                            : WindowCall.BoundKind.UNBOUNDED_FOLLOWING,
                    null);
        }
        Expression distance = translator.expression(offset);
        if (!Columns.ids(distance).isEmpty()) {
            throw AsterismException.unsupported("a column or a subquery in the offset of a window frame");
        }
        return new WindowCall.Bound(
                bound.isPreceding() ? WindowCall.BoundKind.PRECEDING : WindowCall.BoundKind.FOLLOWING, distance);
    }

    private static WindowCall.Exclusion exclusion(RexWindowExclusion exclusion) {
        return switch (exclusion) {
            case EXCLUDE_NO_OTHER -> WindowCall.Exclusion.NO_OTHERS;
            case EXCLUDE_CURRENT_ROW -> WindowCall.Exclusion.CURRENT_ROW;
            case EXCLUDE_GROUP -> WindowCall.Exclusion.GROUP;
            case EXCLUDE_TIES -> WindowCall.Exclusion.TIES;
        };
    }
}
