package dev.asterism.planner.bind;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.FunctionDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Binds calls of functions in SQL. The body takes the place of the call, so the optimizer sees through it. */
public final class FunctionBodies {
    /** An argument is written out at each use, so nested calls can double an expression at each level. */
    private static final int MOST_PARTS = 100_000;

    private final Binding binding;
    private final Deque<Frame> open = new ArrayDeque<>();

    /** A call whose body is being bound, with how often that has used each argument. */
    private record Frame(NamedObject function, List<Expression> arguments, List<Integer> used) {
        Expression use(int index) {
            used.add(index);
            return arguments.get(index);
        }
    }

    FunctionBodies(Binding binding) {
        this.binding = binding;
    }

    /** Whether a call may be of a function in SQL, which only the catalog can tell. */
    static boolean mayBeCalled(SqlNode node) {
        return node instanceof FunctionCall call && call.isPlain() && !MissingFunctions.isBuiltIn(call.name());
    }

    /** The functions in SQL that have a call's name. */
    List<NamedObject> named(FunctionCall call) {
        char first = call.name().charAt(0);
        return call.isPlain() && binding.hasNamespace() && (Character.isLetter(first) || first == '_')
                ? binding.namespace()
                        .functions(
                                call.qualifiedName(),
                                open.isEmpty()
                                        ? null
                                        : open.getFirst().function().schema())
                : List.of();
    }

    /** Whether a call may give another value each time, judged by the bodies and not by what they declare. */
    boolean isVolatile(FunctionCall call) {
        return isVolatile(call, new HashSet<>());
    }

    private boolean isVolatile(FunctionCall call, Set<Long> seen) {
        return FunctionCatalog.isVolatile(call.name())
                || named(call).stream()
                        .anyMatch(function -> seen.add(function.id())
                                && Trees.contains(
                                        body(function),
                                        node -> node instanceof FunctionCall inner && isVolatile(inner, seen)));
    }

    /** Whether a call in {@code FROM} is for {@link #rows}. */
    boolean givesRows(FunctionCall call) {
        return !FunctionCatalog.returnsSet(call.name())
                && named(call).stream().anyMatch(function -> isTable(function.as(FunctionDefinition.class)));
    }

    private static boolean isTable(FunctionDefinition function) {
        return function.returnsSet() || function.results().size() > 1;
    }

    /** A call in an expression. */
    Expression value(FunctionCall call, ExpressionBinder binder) {
        Frame frame = frame(call, binder);
        if (isTable(frame.function().as(FunctionDefinition.class))) {
            throw Problems.unsupported(
                    "calling %s, which returns rows, outside FROM"
                            .formatted(frame.function().describe()),
                    call);
        }
        Expression value = called(frame, call, this::value);
        if (countParts(value, MOST_PARTS) >= MOST_PARTS) {
            throw Problems.at(
                    SqlState.STATEMENT_TOO_COMPLEX, "the nested calls of functions make too large an expression", call);
        }
        return value;
    }

    /** A call in {@code FROM}. A column that the function does not name has an empty name. */
    BoundQuery rows(FunctionCall call, ExpressionBinder binder) {
        return called(frame(call, binder), call, this::rows);
    }

    /** A function's body, bound as if it were the statement and its arguments the statement's parameters. */
    public BoundQuery alone(NamedObject function) {
        FunctionDefinition definition = function.as(FunctionDefinition.class);
        List<Expression> arguments = new ArrayList<>();
        for (FunctionDefinition.Parameter parameter : definition.parameters()) {
            if (parameter.defaultSql() != null) {
                defaultOf(parameter);
            }
            arguments.add(new Expression.Parameter(arguments.size(), parameter.type()));
        }
        Frame frame = new Frame(function, arguments, new ArrayList<>());
        open.push(frame);
        return binding.namespace().inBody(function, false, () -> rows(frame));
    }

    /** The argument that a name means in the body being bound; null if there is none. */
    @Nullable
    Expression argument(SqlIdentifier name) {
        Frame frame = open.peek();
        if (frame == null
                || !(name.isSimple()
                        || (name.names.size() == 2
                                && Names.same(
                                        name.names.get(0), frame.function().name())))) {
            return null;
        }
        List<FunctionDefinition.Parameter> parameters =
                frame.function().as(FunctionDefinition.class).parameters();
        for (int index = 0; index < parameters.size(); index++) {
            if (!name.isStar() && Names.same(parameters.get(index).name(), Names.last(name))) {
                return frame.use(index);
            }
        }
        return null;
    }

    /** The argument that {@code $1} means in the body being bound; null outside a body. */
    @Nullable
    Expression argument(SqlDynamicParam parameter) {
        Frame frame = open.peek();
        if (frame != null && parameter.getIndex() >= frame.arguments().size()) {
            throw Problems.at(
                    SqlState.UNDEFINED_PARAMETER, "there is no parameter $" + (parameter.getIndex() + 1), parameter);
        }
        return frame == null ? null : frame.use(parameter.getIndex());
    }

    private Frame frame(FunctionCall call, ExpressionBinder binder) {
        List<Expression> given = binder.operands(call.arguments());
        NamedObject function = FunctionChoice.best(named(call), given, binding.coercions(), call);
        binding.mention(mentions -> mentions.object(call, function));

        // A subquery reads the groups of the calling query, and not its rows.
        boolean hasQuery = Trees.contains(evaluated(function), Trees::isQuery);
        List<Expression> arguments = new ArrayList<>();
        for (FunctionDefinition.Parameter parameter :
                function.as(FunctionDefinition.class).parameters()) {
            Expression value = arguments.size() < given.size()
                    ? binding.coercions().cast(given.get(arguments.size()), parameter.type(), call)
                    : defaultOf(parameter);
            arguments.add(types().checked(hasQuery ? binder.finish(value) : value, parameter));
        }
        return new Frame(function, arguments, new ArrayList<>());
    }

    private UserTypes types() {
        return UserTypes.of(binding);
    }

    private Expression defaultOf(FunctionDefinition.Parameter parameter) {
        return Binding.forStoredText(SearchPath.over(Catalog.empty()))
                .defaultOf(parameter.asColumn().withDomainId(null));
    }

    private <T> T called(Frame frame, FunctionCall call, Function<Frame, T> body) {
        NamedObject function = frame.function();
        if (open.stream().anyMatch(outer -> outer.function().id() == function.id())) {
            throw Problems.unsupported("a function that calls itself", call);
        }
        open.push(frame);
        T bound;
        try {
            bound = binding.namespace().inBody(function, true, () -> body.apply(frame));
        } catch (AsterismException failure) {
            // Its position is one in the body, which the caller does not have.
            throw Problems.at(failure.state(), "in %s: %s".formatted(function.describe(), failure.problem()), call);
        } finally {
            open.pop();
        }
        requireSubstitutable(frame, call);
        return bound;
    }

    /** An argument that was not computed beforehand must mean the same wherever the body has put it. */
    private void requireSubstitutable(Frame frame, FunctionCall call) {
        References references = binding.references();
        boolean hasQuery = isTable(frame.function().as(FunctionDefinition.class))
                || Trees.contains(evaluated(frame.function()), Trees::isQuery);
        for (int index : Set.copyOf(frame.used())) {
            Expression argument = frame.arguments().get(index);
            boolean repeats = Collections.frequency(frame.used(), index) > 1;
            boolean staysOutside = references.has(argument, References.Windowed.class)
                    || references.has(argument, References.SetColumn.class);
            if (((repeats || hasQuery) && Evaluators.isVolatile(argument))
                    || (hasQuery && (staysOutside || (repeats && references.hasSubquery(argument))))) {
                throw Problems.unsupported(
                        "a volatile value, a window function or a subquery as this argument of "
                                + frame.function().describe(),
                        call);
            }
        }
    }

    private Expression value(Frame frame) {
        FunctionDefinition function = frame.function().as(FunctionDefinition.class);
        SqlNode body = evaluated(frame.function());
        binding.mention(mentions -> mentions.root = body);
        int volatileCalls = binding.volatileCalls();
        ExpressionBinder binder =
                new ExpressionBinder(binding, Scope.empty(binding, Environment.EMPTY), "a function's body");
        Expression value;
        if (Trees.isQuery(body) && function.form() != FunctionDefinition.Form.RETURN) {
            BoundQuery query = results(function, binder.subquery(firstRow(body)), body);
            value = binding.references()
                    .defer(
                            new References.Scalar(query.rows()),
                            List.of(),
                            query.types().get(0));
        } else {
            Expression given = binder.operand(body);
            DataType type = function.results().get(0).type();
            requireResult(given.type(), binding.coercions().isUntyped(given), type, body);
            value = binding.coercions().cast(given, type, body);
        }
        if (binding.volatileCalls() != volatileCalls && Trees.contains(body, Trees::isQuery)) {
            // A subquery is not run again for each row.
            throw Problems.unsupported("a volatile function in the query of a function that returns one value", body);
        }
        value = types().checked(value, function.results().get(0));
        return function.strict() && !frame.arguments().isEmpty()
                ? new Expression.Case(
                        List.of(hasAllArguments(frame), value, new Expression.Literal(null, value.type())),
                        value.type())
                : value;
    }

    private BoundQuery rows(Frame frame) {
        FunctionDefinition function = frame.function().as(FunctionDefinition.class);
        List<BoundQuery.Column> columns = function.results().stream()
                .map(result -> BoundQuery.Column.named(result.name(), true))
                .toList();
        PlanBuilder plans = binding.plans();
        SqlNode body = body(frame.function());
        if (!isTable(function) || !Trees.isQuery(body)) {
            requireWidth(function, 1, body);
            return new BoundQuery(plans.project(plans.oneRow().plan(), List.of(value(frame))), columns);
        }
        binding.mention(mentions -> mentions.root = body);
        Environment inside = Scope.empty(binding, Environment.EMPTY).forSubquery();
        Projection given = results(function, binding.query(function.returnsSet() ? body : firstRow(body), inside), body)
                .rows();
        Projection rows = new Projection(
                given.plan(),
                IntStream.range(0, columns.size())
                        .mapToObj(i -> types().checked(
                                        given.fields().get(i),
                                        function.results().get(i)))
                        .toList());
        boolean filters = function.strict() && !frame.arguments().isEmpty();
        return new BoundQuery(
                filters ? rows.withPlan(plans.filter(rows.plan(), hasAllArguments(frame))) : rows, columns);
    }

    private static Expression hasAllArguments(Frame frame) {
        return Terms.and(IntStream.range(0, frame.arguments().size())
                .mapToObj(index -> Terms.notNull(frame.use(index)))
                .toList());
    }

    private static BoundQuery results(FunctionDefinition function, BoundQuery query, SqlNode body) {
        requireWidth(function, query.columns().size(), body);
        List<DataType> types = function.results().stream()
                .map(FunctionDefinition.Parameter::type)
                .toList();
        for (int i = 0; i < types.size(); i++) {
            requireResult(query.types().get(i), query.columns().get(i).untyped(), types.get(i), body);
        }
        return Coercions.convert(query, types);
    }

    private static void requireWidth(FunctionDefinition function, int width, SqlNode body) {
        if (width != function.results().size()) {
            throw Problems.at(
                    SqlState.INVALID_FUNCTION_DEFINITION,
                    "the body gives %d columns, and the function declares %d"
                            .formatted(width, function.results().size()),
                    body);
        }
    }

    private static void requireResult(DataType given, boolean untyped, DataType declared, SqlNode body) {
        if (!untyped && !TypeRules.canAssign(given, declared)) {
            throw Problems.at(
                    SqlState.INVALID_FUNCTION_DEFINITION,
                    "the body gives %s, and the function declares %s".formatted(given, declared),
                    body);
        }
    }

    private static SqlNode firstRow(SqlNode query) {
        SqlParserPos position = query.getParserPosition();
        SqlNode one = SqlLiteral.createExactNumeric("1", position);
        return query instanceof SqlOrderBy ordered
                ? new SqlOrderBy(
                        position,
                        ordered.query,
                        ordered.orderList,
                        ordered.offset,
                        ordered.fetch == null ? one : FunctionCall.of("least", position, ordered.fetch, one))
                : new SqlOrderBy(position, query, SqlNodeList.EMPTY, null, one);
    }

    private static SqlNode body(NamedObject function) {
        FunctionDefinition definition = function.as(FunctionDefinition.class);
        return definition.form() == FunctionDefinition.Form.RETURN
                ? StatementParser.query(definition.body())
                : StatementParser.body(definition.body());
    }

    /** A body, or if it only selects one value from nothing, that value. */
    private static SqlNode evaluated(NamedObject function) {
        SqlNode body = body(function);
        if (body instanceof SqlSelect select
                && select.getSelectList().size() == 1
                && Stream.of(
                                select.getFrom(),
                                select.getWhere(),
                                select.getGroup(),
                                select.getHaving(),
                                select.getQualify())
                        .allMatch(Objects::isNull)) {
            SqlNode value = Trees.withoutAlias(select.getSelectList().get(0));
            boolean needsQuery = Trees.isQuery(value)
                    || Trees.containsOutsideSubqueries(
                            value,
                            node -> node instanceof FunctionCall call
                                    && (call.window() != null
                                            || AggregateCalls.isAggregate(call)
                                            || FunctionCatalog.returnsSet(call.name())));
            return needsQuery ? body : value;
        }
        return body;
    }

    /** Stops counting at the limit. */
    private static int countParts(Expression expression, int limit) {
        int count = 1;
        for (Expression operand : expression.operands()) {
            count += count < limit ? countParts(operand, limit - count) : 0;
        }
        return count;
    }
}
