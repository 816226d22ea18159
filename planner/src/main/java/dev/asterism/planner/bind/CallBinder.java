package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.function.Signature;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.executor.window.WindowCatalog;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds scalar functions and operators. All but the conditional ones are the function catalog's. */
final class CallBinder {
    private static final Set<String> CONDITIONAL = Set.of("coalesce", "ifnull", "nvl", "if");

    private final ExpressionBinder expressions;
    private final Coercions coercions;

    CallBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercions = expressions.binding().coercions();
    }

    /** A built-in function that takes the arguments comes before any that a user has made. */
    Expression bind(FunctionCall call) {
        TypeCast tried = TryCasts.in(call);
        if (tried != null) {
            return TryCasts.bind(tried, expressions);
        }
        FunctionBodies functions = expressions.binding().functions();
        if (functions.named(call).isEmpty()) {
            return builtIn(call);
        }
        try {
            if (!FunctionBodies.mayBeCalled(call)) {
                return builtIn(call);
            }
        } catch (AsterismException failure) {
            if (failure.state() != SqlState.UNDEFINED_FUNCTION) {
                throw failure;
            }
        }
        return functions.value(call, expressions);
    }

    private Expression builtIn(FunctionCall call) {
        String name = call.name();
        if (WindowCatalog.names().contains(name)) {
            throw call.has(FunctionCall.Modifier.WITHIN_GROUP)
                    ? Problems.unsupported("the hypothetical-set aggregate " + name, call.getParserPosition())
                    : Problems.at(SqlState.WRONG_OBJECT_TYPE, "the window function " + name + " needs OVER", call);
        }
        if (FunctionCatalog.returnsSet(name)) {
            return setValue(call);
        }
        MissingFunctions.refuse(call);
        ExpressionBinder binder = CONDITIONAL.contains(name) ? expressions.refusingSets(name) : expressions;
        List<Expression> arguments = SequenceCalls.bind(call, binder);
        int count = arguments.size();
        Expression result;
        if ((name.equals("coalesce") && count > 0) || ((name.equals("ifnull") || name.equals("nvl")) && count == 2)) {
            result = coalesce(coercions, arguments, call);
        } else if (name.equals("if") && count == 3) {
            Expression condition = coercions.require(arguments.get(0), DataType.BOOLEAN, "the condition of IF", call);
            result = coercions.choose(List.of(condition), arguments.subList(1, 3), call);
        } else if (name.equals("nullif")
                && count == 2
                && arguments.stream().anyMatch(each -> each.type().kind() == TypeKind.CHAR)) {
            result = fromCatalog(call, coercions.comparable(arguments.get(0), arguments.get(1), "=", call));
        } else if (ArrayBinder.PARTS.contains(name)
                && count > 0
                && arguments.get(0).type() instanceof ArrayType) {
            result = fromCatalog(
                    call,
                    Columns.concat(
                            arguments.subList(0, 1),
                            arguments.stream().skip(1).map(ArrayBinder::index).toList()));
        } else {
            result = fromCatalog(call, arguments);
        }
        if (!call.isPlain()) {
            throw Problems.at(SqlState.WRONG_OBJECT_TYPE, name + " is not an aggregate", call);
        }
        return result;
    }

    /** A set-returning call, with its arguments converted. */
    SetCall set(FunctionCall call) {
        if (!call.isPlain()) {
            throw Problems.at(SqlState.WRONG_OBJECT_TYPE, call.name() + " is not an aggregate", call);
        }
        Call bound = fromCatalog(call, expressions.operands(call.arguments()));
        return new SetCall(
                bound.function(),
                bound.operands(),
                FunctionCatalog.resolve(bound).columnTypes());
    }

    private Expression setValue(FunctionCall call) {
        expressions.checkSetAllowed(call);
        SetCall set = set(call);
        References references = expressions.binding().references();
        List<Expression> columns = new ArrayList<>();
        for (DataType type : set.columns()) {
            columns.add(references.defer(
                    new References.SetColumn(set.function(), set.columns(), columns.size()), set.arguments(), type));
        }
        return columns.size() == 1
                ? columns.get(0)
                : RowValues.of(FunctionCatalog.columnNames(set.function()), columns);
    }

    static Expression coalesce(Coercions coercions, List<Expression> values, SqlNode where) {
        List<Expression> unified = coercions.unify(values, "COALESCE", where);
        return unified.size() == 1
                ? unified.get(0)
                : new Coalesce(unified, unified.get(0).type());
    }

    private Call fromCatalog(FunctionCall call, List<Expression> arguments) {
        return new CatalogCalls((name, fitted) -> fromCatalog(name, call, fitted)).bind(call.name(), arguments);
    }

    private Call fromCatalog(String name, FunctionCall call, List<Expression> arguments) {
        List<@Nullable Object> literals = new ArrayList<>();
        for (Expression argument : arguments) {
            boolean counts =
                    coercions.isUntyped(argument) || argument.type().kind().isInteger();
            literals.add(counts && argument instanceof Literal literal ? literal.value() : null);
        }
        Signature signature =
                resolve(coercions, call, arguments, types -> FunctionCatalog.resolve(name, types, literals));
        if (FunctionCatalog.isVolatile(signature.name())) {
            expressions.binding().noteVolatile();
        }
        return new Call(signature.name(), coerce(coercions, call, arguments, signature), signature.result());
    }

    /** Finds the signature that takes untyped arguments as text or, failing that, as anything. */
    static Signature resolve(
            Coercions coercions,
            FunctionCall call,
            List<Expression> arguments,
            Function<List<DataType>, Signature> catalog) {
        try {
            return catalog.apply(arguments.stream().map(Expression::type).toList());
        } catch (AsterismException asText) {
            try {
                return catalog.apply(arguments.stream()
                        .map(argument -> coercions.isUntyped(argument) ? DataType.NULL : argument.type())
                        .toList());
            } catch (AsterismException asAnything) {
                throw Problems.at(asText.withHint(MissingFunctions.suggest(call.name())), call);
            }
        }
    }

    static List<Expression> coerce(Coercions coercions, SqlNode call, List<Expression> arguments, Signature signature) {
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> coercions.coerce(
                        arguments.get(i), signature.parameters().get(i), call))
                .toList();
    }
}
