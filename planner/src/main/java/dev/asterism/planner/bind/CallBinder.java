package dev.asterism.planner.bind;

import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.function.Signature;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.planner.algebra.CatalogFunction;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.type.Literals;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Binds scalar functions and operators. All but the conditional ones are the function catalog's. */
final class CallBinder {
    private final ExpressionBinder expressions;
    private final Coercions coercions;

    CallBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercions = expressions.binding().coercions();
    }

    RexNode bind(FunctionCall call) {
        String name = call.name();
        if (WindowCatalog.names().contains(name)) {
            throw call.has(FunctionCall.Modifier.WITHIN_GROUP)
                    ? Problems.unsupported("the hypothetical-set aggregate " + name, call.getParserPosition())
                    : Problems.at(SqlState.WRONG_OBJECT_TYPE, "the window function " + name + " needs OVER", call);
        }
        if (name.equals(SeriesCalls.NAME)) {
            throw Problems.unsupported("generate_series in this place", call.getParserPosition());
        }
        MissingFunctions.refuse(call);
        List<RexNode> arguments = expressions.operands(call.arguments());
        int count = arguments.size();
        RexNode result;
        if ((name.equals("coalesce") && count > 0) || ((name.equals("ifnull") || name.equals("nvl")) && count == 2)) {
            result = coalesce(coercions, arguments, call);
        } else if (name.equals("if") && count == 3) {
            RexNode condition = coercions.require(arguments.get(0), DataType.BOOLEAN, "the condition of IF", call);
            result = coercions.choose(List.of(condition), arguments.subList(1, 3), call);
        } else {
            result = fromCatalog(call, arguments);
        }
        if (!call.isPlain()) {
            throw Problems.at(SqlState.WRONG_OBJECT_TYPE, name + " is not an aggregate", call);
        }
        return result;
    }

    static RexNode coalesce(Coercions coercions, List<RexNode> values, SqlNode where) {
        List<RexNode> unified = coercions.unify(values, "COALESCE", where);
        return unified.size() == 1
                ? unified.get(0)
                : coercions.call(SqlStdOperatorTable.COALESCE, Coercions.typeOf(unified.get(0)), unified);
    }

    private RexNode fromCatalog(FunctionCall call, List<RexNode> arguments) {
        List<@Nullable Object> literals = new ArrayList<>();
        for (RexNode argument : arguments) {
            boolean counts = coercions.isUntyped(argument)
                    || Coercions.typeOf(argument).kind().isInteger();
            literals.add(counts && argument instanceof RexLiteral literal ? Literals.value(literal) : null);
        }
        Signature signature =
                resolve(coercions, call, arguments, types -> FunctionCatalog.resolve(call.name(), types, literals));
        boolean isVolatile = FunctionCatalog.isVolatile(signature.name());
        if (isVolatile) {
            expressions.binding().noteVolatile();
        }
        SqlOperator function =
                new CatalogFunction(signature.name(), coercions.relType(signature.result(), true), !isVolatile);
        return coercions.call(function, signature.result(), coerce(coercions, call, arguments, signature));
    }

    /** Finds the signature that takes untyped arguments as text or, failing that, as anything. */
    static Signature resolve(
            Coercions coercions, SqlNode call, List<RexNode> arguments, Function<List<DataType>, Signature> catalog) {
        try {
            return catalog.apply(arguments.stream().map(Coercions::typeOf).toList());
        } catch (AsterismException asText) {
            try {
                return catalog.apply(arguments.stream()
                        .map(argument -> coercions.isUntyped(argument) ? DataType.NULL : Coercions.typeOf(argument))
                        .toList());
            } catch (AsterismException asAnything) {
                throw Problems.at(asText.state(), asText.getMessage(), call);
            }
        }
    }

    static List<RexNode> coerce(Coercions coercions, SqlNode call, List<RexNode> arguments, Signature signature) {
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> coercions.coerce(
                        arguments.get(i), signature.parameters().get(i), call))
                .toList();
    }
}
