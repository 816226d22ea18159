package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.FieldSelection;
import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.syntax.TypeCast;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause. */
final class ExpressionBinder {
    private final Binding binding;
    private final Coercions coercions;
    private final Scope scope;
    private final String clause;
    private final @Nullable SelectList aliases;
    private final @Nullable WindowBinder windows;
    /** What to call this place if no set-returning function may stand here. */
    private final @Nullable String withoutSets;

    ExpressionBinder(Binding binding, Scope scope, String clause) {
        this(binding, scope, clause, null, null, clause);
    }

    private ExpressionBinder(
            Binding binding,
            Scope scope,
            String clause,
            @Nullable SelectList aliases,
            @Nullable WindowBinder windows,
            @Nullable String withoutSets) {
        this.binding = binding;
        this.coercions = binding.coercions();
        this.scope = scope;
        this.clause = clause;
        this.aliases = aliases;
        this.windows = windows;
        this.withoutSets = withoutSets;
    }

    /** A binder for which a name that is no column may be an output's. */
    ExpressionBinder withAliases(@Nullable SelectList outputs) {
        return new ExpressionBinder(binding, scope, clause, outputs, windows, withoutSets);
    }

    ExpressionBinder withWindows(WindowBinder allowed) {
        return new ExpressionBinder(binding, scope, clause, aliases, allowed, withoutSets);
    }

    ExpressionBinder withSets() {
        return new ExpressionBinder(binding, scope, clause, aliases, windows, null);
    }

    ExpressionBinder refusingSets(String place) {
        return new ExpressionBinder(binding, scope, clause, aliases, windows, place);
    }

    void checkSetAllowed(FunctionCall call) {
        if (withoutSets != null) {
            throw Problems.unsupported("the set-returning function %s in %s".formatted(call.name(), withoutSets), call);
        }
    }

    /** A binder for a part of this clause, where no window function may stand. */
    ExpressionBinder within(String part) {
        return new ExpressionBinder(binding, scope, part, aliases, null, part);
    }

    Binding binding() {
        return binding;
    }

    Scope scope() {
        return scope;
    }

    /** A whole expression of the clause, over the scope's groups if it has any. */
    Expression bind(SqlNode node) {
        return finish(operand(node));
    }

    Expression condition(SqlNode node) {
        return finish(truthValue(node, clause));
    }

    Expression finish(Expression expression) {
        Groups groups = scope.groups();
        return groups == null ? expression : groups.rewrite(expression);
    }

    Expression field(Field field, SqlNode where) {
        binding.noteUse(field);
        Column reference = scope.reference(field.index());
        Groups groups = scope.groups();
        return groups == null ? reference : groups.noteUse(reference, field.name(), where);
    }

    /** A part of an expression. It reads the scope's own rows, until {@link #finish} makes it read their groups. */
    Expression operand(SqlNode node) {
        binding.enterOperand();
        try {
            return bindOperand(node);
        } finally {
            binding.leaveOperand();
        }
    }

    private Expression bindOperand(SqlNode node) {
        Groups groups = scope.groups();
        Expression known = groups == null ? scope.precomputed(node) : groups.find(node);
        if (known != null) {
            return known;
        }
        if (node instanceof SqlIdentifier name) {
            return column(name);
        }
        if (node instanceof SqlLiteral literal) {
            return binding.literal(literal);
        }
        if (node instanceof SqlDynamicParam parameter) {
            return binding.parameter(parameter);
        }
        if (node instanceof FunctionCall call) {
            return call(call);
        }
        if (node instanceof TypeCast cast) {
            return cast(cast);
        }
        if (node instanceof SqlCase choice) {
            return refusingSets("CASE").choice(choice);
        }
        if (node instanceof FieldSelection selection) {
            return new RowValues(this).field(selection);
        }
        return Trees.isQuery(node) ? scalarSubquery(node) : operation((SqlCall) node);
    }

    List<Expression> operands(List<SqlNode> nodes) {
        List<Expression> operands = new ArrayList<>(nodes.size());
        for (SqlNode node : nodes) {
            operands.add(operand(node));
        }
        return operands;
    }

    Expression truthValue(SqlNode node, String user) {
        return coercions.require(operand(node), DataType.BOOLEAN, "the argument of " + user, node);
    }

    BoundQuery subquery(SqlNode query) {
        binding.noteSubquery();
        BoundQuery bound = binding.query(query, scope.forSubquery());
        binding.refuseWorkTable(bound.rows().plan(), "in a subquery of an expression");
        return bound;
    }

    private Expression column(SqlIdentifier name) {

        Field field = scope.find(name);
        if (field != null) {
            return field(field, name);
        }
        Expression outer = scope.findOutside(name);
        if (outer != null) {
            return outer;
        }
        Expression argument = binding.functions().argument(name);
        if (argument != null) {
            return argument;
        }
        SelectList.Item output = aliases == null ? null : aliases.named(name, scope);
        if (output != null) {
            return output.operand(withAliases(null));
        }
        if (name.isSimple() && !name.isComponentQuoted(0) && name.getSimple().matches("(?i)user|current_role")) {
            return call(FunctionCall.of("current_user", name.getParserPosition()));
        }
        Expression row = new RowValues(this).whole(name);
        if (row != null) {
            return row;
        }
        throw scope.unresolved(name);
    }

    private Expression cast(TypeCast cast) {
        Expression toUserType = UserTypes.cast(cast, this);
        if (toUserType != null) {
            return toUserType;
        }
        if (cast.operand().getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR && cast.type() instanceof ArrayType array) {
            return new ArrayBinder(this).constructor((SqlCall) cast.operand(), array);
        }
        Expression value = coercions.cast(operand(cast.operand()), cast.type(), cast);
        TypeCast.LastField last = cast.lastField();
        return last == null
                ? value
                : new Call(
                        "interval_fields",
                        List.of(value, new Literal(last.unit(), DataType.VARCHAR), Terms.bigint(last.digits())),
                        DataType.INTERVAL);
    }

    private Expression call(FunctionCall call) {
        if (call.window() != null) {
            if (windows == null) {
                throw Problems.at(SqlState.WINDOWING_ERROR, "a window function is not allowed in " + clause, call);
            }
            return windows.bind(call, within("a window function"));
        }
        if (AggregateCalls.isAggregate(call)) {
            Scope owner = AggregateCalls.owner(call, scope);
            Expression ofOuterRows = owner.equals(scope) ? null : owner.aggregateForSubquery(call);
            if (ofOuterRows == null) {
                throw Problems.at(SqlState.GROUPING_ERROR, "an aggregate is not allowed in " + clause, call);
            }
            return ofOuterRows;
        }
        return new CallBinder(this).bind(call);
    }

    private Expression operation(SqlCall call) {
        SqlOperator operator = call.getOperator();
        return switch (call.getKind()) {
            case AND, OR -> {
                List<Expression> operands = new ArrayList<>();
                for (SqlNode operand : call.getOperandList()) {
                    operands.add(truthValue(operand, operator.getName()));
                }
                yield call.getKind() == SqlKind.AND ? Coercions.and(operands) : Coercions.or(operands);
            }
            case NOT -> new Not(tested(call));
            case IS_TRUE -> Terms.isTrue(tested(call));
            case IS_NOT_TRUE -> new Not(Terms.isTrue(tested(call)));
            case IS_FALSE -> Terms.isTrue(new Not(tested(call)));
            case IS_NOT_FALSE -> new Not(Terms.isTrue(new Not(tested(call))));
            case IS_NULL, IS_NOT_NULL ->
                Terms.and(nullTested(call.operand(0)).stream()
                        .map(field -> call.getKind() == SqlKind.IS_NULL ? new IsNull(field) : Terms.notNull(field))
                        .toList());
            case PLUS_PREFIX -> plus(call);
            case EXISTS ->
                binding.references()
                        .defer(new References.Exists(subquery(call.operand(0)).rows()), List.of(), DataType.BOOLEAN);
            case ROW -> new RowValues(this).constructor(call);
            case ARRAY_VALUE_CONSTRUCTOR -> new ArrayBinder(this).constructor(call);
            case ARRAY_QUERY_CONSTRUCTOR -> new ArrayBinder(this).subquery(call);
            case DEFAULT -> throw Problems.syntax("DEFAULT is not allowed here", call);
            default -> new ComparisonBinder(this).bind(call);
        };
    }

    /** A row is NULL when all its fields are, and not NULL when none is. */
    private List<Expression> nullTested(SqlNode node) {
        return node.getKind() == SqlKind.ROW ? new RowValues(this).listed(node) : RowValues.fields(operand(node));
    }

    private Expression tested(SqlCall call) {
        return truthValue(call.operand(0), call.getOperator().getName());
    }

    private Expression plus(SqlCall call) {
        Expression operand = operand(call.operand(0));
        DataType type = operand.type();
        if (!type.kind().isNumeric() && type.kind() != TypeKind.NULL && type.kind() != TypeKind.INTERVAL) {
            throw Problems.at(SqlState.UNDEFINED_FUNCTION, "operator + " + type + " does not exist", call);
        }
        return operand;
    }

    private Expression choice(SqlCase choice) {
        SqlNode subject = choice.getValueOperand();
        Expression value = subject == null
                ? null
                : evaluatedOnce(subject, choice.getWhenOperands().size());
        List<Expression> conditions = new ArrayList<>();
        for (SqlNode when : choice.getWhenOperands()) {
            conditions.add(
                    value == null
                            ? truthValue(when, "WHEN")
                            : new ComparisonBinder(this).compare(Relation.EQUAL, value, operand(when), when));
        }
        List<Expression> results = operands(choice.getThenOperands());
        SqlNode otherwise = choice.getElseOperand();
        results.add(otherwise == null ? new Literal(null, DataType.NULL) : operand(otherwise));
        return coercions.choose(conditions, results, choice);
    }

    /** An operand that its expression will repeat. A volatile one must have been computed below. */
    Expression evaluatedOnce(SqlNode node, int times) {
        int before = binding.volatileCalls();
        Expression value = binding.repeated(times, () -> operand(node));
        if (times > 1 && binding.volatileCalls() != before) {
            throw Problems.unsupported("testing a volatile value against several others in " + clause, node);
        }
        return value;
    }

    /** The fields of a subquery's one row, or its one value. */
    List<Expression> rowSubquery(SqlNode node) {
        Projection rows = subquery(node).rows();
        Expression row = RowValues.of(rows.fields().stream()
                .map(field -> field.type().kind() == TypeKind.NULL ? Terms.cast(field, DataType.VARCHAR) : field)
                .toList());
        References.Scalar value = new References.Scalar(new Projection(rows.plan(), List.of(row)));
        List<Expression> fields = RowValues.fields(binding.references().defer(value, List.of(), row.type()));
        return IntStream.range(0, fields.size())
                .mapToObj(
                        i -> Terms.isNull(rows.fields().get(i)) ? rows.fields().get(i) : fields.get(i))
                .toList();
    }

    private Expression scalarSubquery(SqlNode node) {
        BoundQuery query = subquery(node);
        if (query.columns().size() != 1) {
            throw Problems.syntax("the subquery must return one column", node);
        }
        return binding.references()
                .defer(
                        new References.Scalar(query.rows()),
                        List.of(),
                        query.types().get(0));
    }
}
