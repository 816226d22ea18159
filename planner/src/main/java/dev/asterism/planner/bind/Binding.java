package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.planner.limit.Depth;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.planner.syntax.LiftedLiterals;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Binds one statement: resolves its names, gives its expressions their types, and builds its logical tree. The types
 * of functions and aggregates come from the executor's catalogs alone. One thread uses it, once.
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
    private final LiftedLiterals lifted;
    private final PlanBuilder plans;
    private final Coercions coercions;
    private final ZonedLiterals zoned =
            new ZonedLiterals((literal, type) -> mention(mentions -> mentions.conversion(literal, type)));
    private final FunctionBodies functions = new FunctionBodies(this);
    private final Stages stages = new Stages(this);
    private final Depth depth = new Depth();
    private int queryDepth;
    private int relations;
    private int subqueries;
    private int withQueries;
    private long repetitions = 1;
    private int tableIds;
    private int volatileCalls;

    /** For each recursive query whose step is being bound, by its table's id, the failure for a misplaced use of it. */
    private final Map<Integer, Function<String, AsterismException>> openRecursions = new HashMap<>();

    /** Without {@code optionalRules}, subqueries and {@code WITH} take their general ways. */
    public Binding(@Nullable Namespace namespace, Parameters parameters, LiftedLiterals lifted, boolean optionalRules) {
        this.namespace = namespace;
        this.parameters = parameters;
        this.lifted = lifted;
        this.plans = new PlanBuilder(optionalRules);
        this.coercions = new Coercions(parameters, zoned);
    }

    /** A binding for the stored text of a default or a check, which names no table and has no parameter. */
    public static Binding forStoredText(SearchPath path) {
        return forStoredText(path, Authority.UNRESTRICTED);
    }

    public static Binding forStoredText(SearchPath path, Authority authority) {
        return new Binding(
                new Namespace(path, FileRelations.NONE, authority), Parameters.none(), LiftedLiterals.none(), true);
    }

    /** A whole query, none of whose columns is left without a type. */
    public BoundQuery query(QueryTree tree) {
        BoundQuery query = query(tree.root(), Environment.EMPTY);
        List<DataType> types = query.types().stream()
                .map(type -> type.kind() == TypeKind.NULL ? DataType.VARCHAR : RowValues.outside(type))
                .toList();
        return Coercions.convert(query, types);
    }

    /** Some rows that this binding made, with all else that the optimizer needs of it. */
    public StatementPlan plan(Projection rows) {
        StatementPlan plan = plans.statement(rows);
        return new StatementPlan(rows, List.copyOf(stages.inputs()), plan.shared(), plan.ids());
    }

    public Stages stages() {
        return stages;
    }

    boolean isAtTopLevel() {
        return queryDepth <= 1;
    }

    /** A view's query, bound as if it were the statement. */
    public BoundQuery view(ViewDefinition view) {
        return namespace().query(view, this);
    }

    /** A column's default, or NULL, in the column's type. */
    public Expression defaultOf(ColumnDefinition column) {
        return namespace().security().inTextOfTable(() -> newDefaultOf(column));
    }

    /** The same for one that is being defined, which needs the right to look into the schemas that it names. */
    public Expression newDefaultOf(ColumnDefinition column) {
        String sql = column.domainId() == null
                ? column.defaultSql()
                : UserTypes.defaultSql(column, namespace().path().catalog());
        if (sql == null) {
            return new Literal(null, column.type());
        }
        return defaultOf(column, storedExpression(sql, "DEFAULT"));
    }

    /** The text that has just been bound, with the offset of each zoned literal and the full name of all that it names. */
    public String fixed(String sql, ZoneId zone, Catalog naming) {
        SourceText source = new SourceText(sql);
        Mentions mentions = namespace().mentions();
        List<SourceText.Edit> edits =
                new ArrayList<>(zoned.fixedIn(Objects.requireNonNull(mentions.root), source, zone));
        edits.addAll(mentions.objectEdits(source, naming));
        edits.addAll(mentions.schemaEdits(source));
        return source.edited(0, sql.length(), edits);
    }

    public FunctionBodies functions() {
        return functions;
    }

    /** Adds to the record of what a definition's own text names, if one is being kept. */
    void mention(Consumer<Mentions> note) {
        if (namespace != null) {
            namespace.mention(note);
        }
    }

    /** Notes that an expression is not bound itself, since it is written as another one is. */
    void noteTwin(SqlNode bound, SqlNode twin) {
        mention(mentions -> {
            List<SqlNode> parts = new ArrayList<>();
            Trees.walk(bound, parts::add);
            Iterator<SqlNode> originals = parts.iterator();
            Trees.walk(twin, part -> {
                SqlNode original = originals.next();
                mentions.copy(original, part);
                zoned.copy(original, part);
                return true;
            });
        });
    }

    boolean hasNamespace() {
        return namespace != null;
    }

    public ZonedLiterals zonedLiterals() {
        return zoned;
    }

    private Expression defaultOf(ColumnDefinition column, SqlNode expression) {
        Expression value = new ExpressionBinder(this, Scope.empty(this, Environment.EMPTY), "DEFAULT").bind(expression);
        return plans.finish(coercions.assign(value, column, expression));
    }

    SqlNode storedExpression(String sql, String clause) {
        SqlNode expression = StatementParser.expression(sql);
        mention(mentions -> mentions.root = expression);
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
    Expression literal(SqlLiteral literal) {
        Integer index = lifted.indexOf(literal);
        TypedValue value = Trees.valueOf(literal);
        Expression node = index == null
                ? new Literal(value.value(), value.type())
                : new Parameter(parameters.count() + index, lifted.type(index));
        if (!(value.value() instanceof String text)) {
            return node;
        }
        zoned.noteLiteral(node, literal);
        return coercions.untyped(node, text);
    }

    Expression parameter(SqlDynamicParam parameter) {
        Expression argument = functions.argument(parameter);
        if (argument != null) {
            return argument;
        }
        DataType type = parameters.given(parameter.getIndex());
        Expression node = new Parameter(parameter.getIndex(), type);
        return type.kind() == TypeKind.VARCHAR ? coercions.untyped(node, null) : node;
    }

    /** Binds an operand that its expression will repeat. Repetitions within repetitions multiply, and so are limited. */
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

    public Parameters parameters() {
        return parameters;
    }

    public Namespace namespace() {
        return Objects.requireNonNull(namespace, "a stored expression names no table");
    }

    void noteUse(Field field) {
        if (namespace != null) {
            namespace.noteUse(field);
        }
    }

    PlanBuilder plans() {
        return plans;
    }

    References references() {
        return plans.references;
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
    BoundQuery recursiveStep(
            SqlNode step, Environment environment, int tableId, Function<String, AsterismException> misuse) {
        openRecursions.put(tableId, misuse);
        try {
            return query(step, environment);
        } finally {
            openRecursions.remove(tableId);
        }
    }

    /** A step must give no rows once its work table is empty, so as in PostgreSQL, some places may not read that. */
    void refuseWorkTable(PlanNode plan, String place) {
        openRecursions.forEach((tableId, misuse) -> {
            if (Plans.readsWorkTable(plan, tableId)) {
                throw misuse.apply(place);
            }
        });
    }

    boolean insideRecursion() {
        return !openRecursions.isEmpty();
    }
}
