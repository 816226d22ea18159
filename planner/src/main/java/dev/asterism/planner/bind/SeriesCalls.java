package dev.asterism.planner.bind;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.SeriesNode;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** Binds {@code generate_series}. */
final class SeriesCalls {
    static final String NAME = "generate_series";

    private SeriesCalls() {}

    /** Each row of the scope's relation beside each value of its series, which is the last field. */
    static FromItem expand(FunctionCall call, ExpressionBinder binder) {
        Coercions coercions = binder.binding().coercions();
        List<Expression> arguments = binder.operands(call.arguments());
        if (!call.isPlain() || arguments.size() < 2 || arguments.size() > 3) {
            throw undefined(call, arguments);
        }
        List<Expression> bounds = coercions.unify(arguments.subList(0, 2), NAME, call);
        TypeKind kind = bounds.get(0).type().kind();
        List<Expression> operands = new ArrayList<>();
        if ((kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP || kind == TypeKind.TIMESTAMP_TZ)
                && arguments.size() == 3) {
            DataType type = kind == TypeKind.TIMESTAMP_TZ ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP;
            bounds.forEach(bound -> operands.add(coercions.coerce(bound, type, call)));
            operands.add(coercions.require(arguments.get(2), DataType.INTERVAL, "the step of " + NAME, call));
        } else if (kind.isExact() || kind == TypeKind.NULL) {
            Expression step = arguments.size() == 3 ? arguments.get(2) : new Literal(1L, DataType.INTEGER);
            operands.addAll(coercions.unify(List.of(bounds.get(0), bounds.get(1), step), NAME, call));
        }
        if (operands.isEmpty() || operands.get(0).type().kind().isFloating()) {
            throw undefined(call, arguments);
        }
        PlanBuilder plans = binder.binding().plans();
        FromItem from = binder.scope().from();
        Projection rows = plans.project(from.plan(), operands);
        Column value = plans.ids.create(operands.get(0).type());
        return from.over(
                new SeriesNode(rows.plan(), rows.fields(), value),
                Columns.concat(from.row(), List.of(plans.references.to(value, false))));
    }

    private static AsterismException undefined(FunctionCall call, List<Expression> arguments) {
        AsterismException failure = AggregateCatalog.undefined(
                NAME, arguments.stream().map(Expression::type).toList());
        return Problems.at(failure, call);
    }
}
