package dev.asterism.planner.bind;

import dev.asterism.planner.limit.Depth;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.planner.syntax.LiftedLiterals;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.planner.type.AsterismRexBuilder;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Binds one statement: resolves its names, gives its expressions their types, and builds its algebra. The types of
 * functions and aggregates come from the executor's catalogs alone. One thread uses it, once.
 */
public final class Binding {

    /** Each query or table may add levels to the plan. A small stack holds this many. */
    private static final int FEW_RELATIONS = 128;

    /** What the trees of all phases take for an operand, for a query or a table, and for each of its columns. */
    private static final int OPERAND_BYTES = 200;

    private static final int RELATION_BYTES = 1000;
    private static final int COLUMN_BYTES = 150;

    private final @Nullable Namespace namespace;
    private final Parameters parameters;
    private final @Nullable LiftedLiterals lifted;
    private final Rels rels;
    private final Coercions coercions;
    private final Depth depth = new Depth();
    private int queryDepth;
    private int relations;
    private int subqueries;
    private int withQueries;
    private long repetitions = 1;
    private int tableIds;
    private int volatileCalls;
    private int openRecursions;

    public Binding(Namespace namespace, Parameters parameters, LiftedLiterals lifted) {
        this(parameters, namespace, lifted);
    }

    private Binding(Parameters parameters, @Nullable Namespace namespace, @Nullable LiftedLiterals lifted) {
        AsterismRexBuilder builder = new AsterismRexBuilder();
        this.namespace = namespace;
        this.parameters = parameters;
        this.lifted = lifted;
        this.rels = new Rels(builder);
        this.coercions = new Coercions(builder, rels, parameters);
    }

    /** A binding for the stored text of a default or a check, which names no table and has no parameter. */
    public static Binding forStoredText() {
        return new Binding(Parameters.none(), null, null);
    }

    /** A whole query, none of whose columns is left without a type. */
    public BoundQuery query(QueryTree tree) {
        BoundQuery query = query(tree.root(), Environment.EMPTY);
        List<DataType> types = query.types().stream()
                .map(type -> type.kind() == TypeKind.NULL ? DataType.VARCHAR : type)
                .toList();
        return new BoundQuery(coercions.convert(query, types, false), query.columns());
    }

    /** A view's query, bound as if it were the statement. */
    public BoundQuery view(ViewDefinition view) {
        return namespace().query(view, this);
    }

    /** A column's default, or NULL, in the column's type. */
    public RexNode defaultOf(ColumnDefinition column) {
        String sql = column.defaultSql();
        if (sql == null) {
            return coercions.literal(null, column.type());
        }
        SqlNode expression = storedExpression(sql, "DEFAULT");
        RexNode value = new ExpressionBinder(this, Scope.empty(this, Environment.EMPTY), "DEFAULT").bind(expression);
        return coercions.assign(value, column, expression);
    }

    static SqlNode storedExpression(String sql, String clause) {
        SqlNode expression = StatementParser.expression(sql);
        Trees.walk(expression, node -> {
            if (Trees.isQuery(node) || node instanceof SqlDynamicParam) {
                throw AsterismException.unsupported(
                        (Trees.isQuery(node) ? "a subquery in " : "a parameter in ") + clause);
            }
            return true;
        });
        return expression;
    }

    BoundQuery query(SqlNode node, Environment environment) {
        Limit.QUERY_DEPTH.check(++queryDepth);
        depth.descend();
        try {
            BoundQuery query = new QueryBinder(this, environment).bind(node);
            Limit.COLUMNS.check(query.columns().size());
            noteRelation(query.columns().size());
            return query;
        } finally {
            queryDepth--;
            depth.ascend(1);
        }
    }

    /** Counts a query or a table. */
    void noteRelation(int columns) {
        Limit.QUERIES.check(++relations);
        if (relations > FEW_RELATIONS) {
            Watch.needDeepStack();
        }
        Watch.hold(RELATION_BYTES + (long) COLUMN_BYTES * columns);
    }

    void noteSubquery() {
        Limit.SUBQUERIES.check(++subqueries);
    }

    void noteWithQueries(int count) {
        withQueries += count;
        Limit.WITH_QUERIES.check(withQueries);
    }

    /** Each call is followed by one of {@link #leaveOperand}. */
    void enterOperand() {
        depth.descend();
        Watch.hold(OPERAND_BYTES);
    }

    void leaveOperand() {
        depth.ascend(1);
    }

    /** A literal, or the parameter that it was lifted to. */
    RexNode literal(SqlLiteral literal) {
        Integer index = lifted == null ? null : lifted.indexOf(literal);
        TypedValue value = Trees.valueOf(literal);
        RexNode node = lifted == null || index == null
                ? coercions.literal(value.value(), value.type())
                : coercions.parameter(parameters.count() + index, lifted.type(index), false);
        return value.value() instanceof String text ? coercions.untyped(node, text) : node;
    }

    RexNode parameter(SqlDynamicParam parameter) {
        DataType type = parameters.given(parameter.getIndex());
        RexNode node = coercions.parameter(parameter.getIndex(), type, true);
        return type.kind() == TypeKind.VARCHAR ? coercions.untyped(node, null) : node;
    }

    /** Binds an operand that the algebra will repeat. Repetitions within repetitions multiply, and so are limited. */
    <T> T repeated(int times, Supplier<T> operand) {
        long outside = repetitions;
        if (outside > 1) {
            Limit.REPETITIONS.check(outside * times);
        }
        repetitions = outside * times;
        try {
            return operand.get();
        } finally {
            repetitions = outside;
        }
    }

    Namespace namespace() {
        return Objects.requireNonNull(namespace, "a stored expression names no table");
    }

    void noteUse(Field field) {
        if (namespace != null) {
            namespace.noteUse(field);
        }
    }

    Rels rels() {
        return rels;
    }

    Coercions coercions() {
        return coercions;
    }

    int newTableId() {
        return tableIds++;
    }

    void noteVolatile() {
        volatileCalls++;
    }

    /** Grows with every use of something volatile, so a change tells that what was just bound is volatile. */
    int volatileCalls() {
        return volatileCalls;
    }

    /** Binds the step of a recursive query. */
    BoundQuery recursiveStep(SqlNode step, Environment environment) {
        openRecursions++;
        try {
            return query(step, environment);
        } finally {
            openRecursions--;
        }
    }

    boolean insideRecursion() {
        return openRecursions > 0;
    }
}
