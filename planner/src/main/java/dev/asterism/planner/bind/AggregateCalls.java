package dev.asterism.planner.bind;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.function.Signature;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Recognizes calls of aggregates, and brings their spellings to the one that the aggregate catalog knows. */
final class AggregateCalls {

    private static final Set<String> JOIN_TEXT = Set.of("string_agg", "listagg", "group_concat");

    private AggregateCalls() {}

    /** A call with its arguments converted to the parameters of its signature. */
    record Resolved(Signature signature, List<Expression> arguments) {}

    /** Whether a call aggregates groups. One with a window does not. */
    static boolean isAggregate(FunctionCall call) {
        return call.window() == null
                && (hasAggregateName(call)
                        || call.name().equals("grouping")
                        || call.name().equals("grouping_id"));
    }

    static boolean hasAggregateName(FunctionCall call) {
        return AggregateCatalog.names().contains(call.name()) || JOIN_TEXT.contains(call.name());
    }

    /** The aggregates in some expressions, outside their subqueries. */
    static List<FunctionCall> findIn(List<SqlNode> expressions) {
        List<FunctionCall> found = new ArrayList<>();
        for (SqlNode expression : expressions) {
            Trees.walk(expression, node -> {
                if (node instanceof FunctionCall call && isAggregate(call)) {
                    found.add(call);
                    return false;
                }
                return !Trees.isQuery(node);
            });
        }
        return found;
    }

    /** The scope whose rows an aggregate is of: the innermost whose columns it reads, or else the one it stands in. */
    static Scope owner(FunctionCall call, Scope scope) {
        List<SqlIdentifier> names = new ArrayList<>();
        Trees.walk(call, node -> {
            if (node instanceof SqlIdentifier name) {
                names.add(name);
            }
            return !Trees.isQuery(node);
        });
        boolean hasSubquery = Trees.contains(call, Trees::isQuery);
        for (Scope candidate = scope; candidate != null && !hasSubquery; candidate = candidate.outer()) {
            for (SqlIdentifier name : names) {
                if (candidate.find(name) != null) {
                    return candidate;
                }
            }
        }
        return scope;
    }

    static Resolved resolve(
            FunctionCall call, ExpressionBinder binder, BiFunction<String, List<DataType>, Signature> catalog) {
        Coercions coercions = binder.binding().coercions();
        String name = JOIN_TEXT.contains(call.name()) ? "string_agg" : call.name();
        if (name.equals("count") && call.arguments().isEmpty() && !call.has(FunctionCall.Modifier.STAR)) {
            throw Problems.at(SqlState.WRONG_OBJECT_TYPE, "count needs an argument or *", call);
        }
        List<Expression> arguments = binder.operands(call.arguments());
        if (name.equals("string_agg") && arguments.size() == 1) {
            arguments.add(new Literal(",", DataType.VARCHAR));
        } else if (!name.equals("string_agg") && call.has(FunctionCall.Modifier.WITHIN_GROUP)) {
            if (!AggregateCatalog.takesWithinGroup(name) || call.order().size() != 1) {
                throw Problems.at(SqlState.WRONG_OBJECT_TYPE, name + " does not take this WITHIN GROUP", call);
            }
            arguments.add(binder.operand(OrderItem.of(call.order().get(0)).expression()));
        }
        Signature signature = CallBinder.resolve(coercions, call, arguments, types -> catalog.apply(name, types));
        return new Resolved(signature, CallBinder.coerce(coercions, call, arguments, signature));
    }

    /** Whether the fraction of a percentile may differ between rows that have the same keys. */
    static boolean hasVaryingFraction(Resolved call, Scope scope, List<Expression> keys) {
        return AggregateCatalog.takesWithinGroup(call.signature().name())
                && call.arguments().size() > 1
                && varies(call.arguments().get(0), scope, keys);
    }

    private static boolean varies(Expression value, Scope scope, List<Expression> keys) {
        return !keys.contains(value)
                && (value instanceof Column reference
                        ? scope.has(reference)
                        : value.operands().stream().anyMatch(operand -> varies(operand, scope, keys)));
    }

    /** Binds the call's FILTER, and has it keep the subqueries of the call's values from the rows that it rejects. */
    record Filter(@Nullable Expression condition, boolean guards, References references) {
        static Filter of(FunctionCall call, Binding binding, Function<SqlNode, Expression> binder) {
            int volatileCalls = binding.volatileCalls();
            SqlNode written = call.filter();
            Expression condition = written == null ? null : binder.apply(written);
            return new Filter(condition, binding.volatileCalls() == volatileCalls, binding.references());
        }

        Expression guard(Expression value) {
            return condition != null && guards && references.hasSubquery(value)
                    ? Terms.onlyIf(condition, value)
                    : value;
        }

        /** The fraction of a percentile is the same for all rows, and stays as it is. */
        List<Expression> guard(Resolved call) {
            List<Expression> arguments = call.arguments();
            int first = AggregateCatalog.takesWithinGroup(call.signature().name()) ? arguments.size() - 1 : 0;
            return IntStream.range(0, arguments.size())
                    .mapToObj(i -> i < first ? arguments.get(i) : guard(arguments.get(i)))
                    .toList();
        }
    }
}
