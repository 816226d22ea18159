package dev.asterism.planner.bind;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.planner.algebra.Series;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Binds {@code generate_series}. */
final class SeriesCalls {
    static final String NAME = "generate_series";

    private SeriesCalls() {}

    /** Each row of the scope's relation beside each value of its series, which is the last field. */
    static RelNode expand(RelNode input, FunctionCall call, ExpressionBinder binder) {
        Coercions coercions = binder.binding().coercions();
        List<RexNode> arguments = binder.operands(call.arguments());
        if (!call.isPlain() || arguments.size() < 2 || arguments.size() > 3) {
            throw undefined(call, arguments);
        }
        List<RexNode> bounds = coercions.unify(arguments.subList(0, 2), NAME, call);
        TypeKind kind = Coercions.typeOf(bounds.get(0)).kind();
        List<RexNode> operands = new ArrayList<>();
        if ((kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP || kind == TypeKind.TIMESTAMP_TZ)
                && arguments.size() == 3) {
            DataType type = kind == TypeKind.TIMESTAMP_TZ ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP;
            bounds.forEach(bound -> operands.add(coercions.coerce(bound, type, call)));
            operands.add(coercions.require(arguments.get(2), DataType.INTERVAL, "the step of " + NAME, call));
        } else if (kind.isExact() || kind == TypeKind.NULL) {
            RexNode step = arguments.size() == 3 ? arguments.get(2) : coercions.literal(1L, DataType.INTEGER);
            operands.addAll(coercions.unify(List.of(bounds.get(0), bounds.get(1), step), NAME, call));
        }
        if (operands.isEmpty() || Coercions.typeOf(operands.get(0)).kind().isFloating()) {
            throw undefined(call, arguments);
        }
        return new Series(
                binder.binding().rels().extend(input, operands, binder.scope().takeVariables()));
    }

    private static AsterismException undefined(FunctionCall call, List<RexNode> arguments) {
        AsterismException failure = AggregateCatalog.undefined(
                NAME, arguments.stream().map(Coercions::typeOf).toList());
        return Problems.at(failure.state(), failure.getMessage(), call);
    }
}
