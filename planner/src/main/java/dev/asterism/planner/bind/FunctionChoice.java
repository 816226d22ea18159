package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Picks the function in SQL that a call means. */
final class FunctionChoice {
    private static final int REFUSED = 1 << 20;

    private FunctionChoice() {}

    /** Of the functions that take the arguments, the one that converts them least. An earlier one hides a later with its signature. */
    static NamedObject best(
            List<NamedObject> candidates, List<Expression> arguments, Coercions coercions, FunctionCall call) {
        List<NamedObject> best = new ArrayList<>();
        long least = REFUSED;
        for (NamedObject candidate : candidates) {
            long cost = cost(candidate.as(FunctionDefinition.class), arguments, coercions);
            if (cost < least) {
                best.clear();
                least = cost;
            }
            if (cost == least
                    && cost < REFUSED
                    && best.stream().noneMatch(other -> other.definition().clashesWith(candidate.definition()))) {
                best.add(candidate);
            }
        }
        if (best.size() == 1) {
            return best.get(0);
        }
        String written = arguments.stream()
                .map(argument -> argument.type().toString())
                .collect(Collectors.joining(", ", "function " + call.name() + "(", ")"));
        throw best.isEmpty()
                ? Problems.at(SqlState.UNDEFINED_FUNCTION, written + " does not exist", call)
                : Problems.at(SqlState.AMBIGUOUS_FUNCTION, written + " is ambiguous; cast its arguments", call);
    }

    private static long cost(FunctionDefinition function, List<Expression> arguments, Coercions coercions) {
        List<FunctionDefinition.Parameter> parameters = function.parameters();
        long cost = arguments.size() > parameters.size() ? REFUSED : 0;
        for (int i = 0; i < parameters.size(); i++) {
            FunctionDefinition.Parameter parameter = parameters.get(i);
            cost += i < arguments.size()
                    ? cost(arguments.get(i), parameter.type(), coercions)
                    : parameter.defaultSql() == null ? REFUSED : 0;
        }
        return cost;
    }

    private static int cost(Expression argument, DataType wanted, Coercions coercions) {
        TypeKind kind = argument.type().kind();
        if (coercions.isUntyped(argument) || kind == TypeKind.NULL) {
            return wanted.kind() == TypeKind.VARCHAR ? 0 : 1;
        }
        if (!TypeRules.canCoerce(argument.type(), wanted)) {
            return REFUSED;
        }
        if (kind == wanted.kind() || (kind == TypeKind.DECIMAL && wanted.kind() == TypeKind.NUMERIC)) {
            return 0;
        }
        // As in PostgreSQL, these two are preferred among the types that a value converts to.
        return wanted.kind() == TypeKind.DOUBLE || wanted.kind() == TypeKind.TIMESTAMP_TZ ? 2 : 3;
    }
}
