package dev.asterism.planner;

import com.google.common.collect.Iterables;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.bind.Binding;
import dev.asterism.planner.bind.BoundQuery;
import dev.asterism.planner.bind.CarriedValues;
import dev.asterism.planner.bind.ChangeBinder;
import dev.asterism.planner.bind.GeneratedKeys;
import dev.asterism.planner.bind.InsertBinder;
import dev.asterism.planner.bind.Namespace;
import dev.asterism.planner.bind.Parameters;
import dev.asterism.planner.bind.RowBinder;
import dev.asterism.planner.bind.Stages;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.optimize.Optimizer;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.planner.rule.OptimizerOptions;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.planner.syntax.LiftedLiterals;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses and plans SQL. It keeps no state, so threads may share it. Every failure is an {@link AsterismException}. */
public final class Planner {
    /** Parses one statement, which may end in a semicolon. */
    public Statement parse(String sql) {
        return withinStack(() -> StatementParser.statement(sql));
    }

    /** Parses the name of an object, with the argument types of a function. */
    public ObjectName parseName(String text) {
        return StatementParser.name(text);
    }

    /** Plans a query that reads no rollup. */
    public PlannedQuery plan(Statement.Query query, PlanningContext context) {
        return plan(query, context, null);
    }

    public PlannedQuery plan(Statement.Query query, PlanningContext context, RollupChoice.@Nullable Offer rollups) {
        QueryTree tree = treeOf(query);
        Binding binding = binding(tree, context);
        return withinStack(() -> {
            BoundQuery bound = binding.query(tree);
            OptimizerOptions options = options(tree, context, rollups);
            Optimizer.Result result = Optimizer.optimize(binding.plan(bound.rows()), options);
            RollupChoice choice = options.rollups();
            return new PlannedQuery(
                    result.plan(),
                    columns(bound, binding),
                    binding.parameters().types(),
                    summary(binding, result),
                    choice == null ? RollupChoice.Reliance.NONE : choice.reliance());
        });
    }

    public PlannedInsert plan(Statement.Insert insert, PlanningContext context) {
        QueryTree tree = treeOf(insert);
        return plan(insert.withSyntax(tree), binding(tree, context), context);
    }

    private static PlannedInsert plan(Statement.Insert insert, Binding binding, PlanningContext context) {
        QueryTree tree = (QueryTree) insert.source();
        TableDefinition table = binding.namespace().target(insert.table()).definition();
        InsertBinder binder = new InsertBinder(binding, table, insert);
        return withinStack(() -> {
            List<DataType> types =
                    table.columns().stream().map(ColumnDefinition::type).toList();
            Optimizer.Result rows = binder.hasPlainValues()
                    ? Optimizer.Result.of(new ValuesExec(types, binder.plainValues()))
                    : rowsToWrite(binding, binder.rows(), tree, context);
            WriteClauses clauses = GeneratedKeys.addTo(tree, table);
            WriteClauses.Conflict conflict = clauses.conflict();
            WriteExec.OnConflict onConflict = conflict == null
                    ? null
                    : new RowBinder(binding, table).conflict(clauses.target(), conflict, binder.carried());
            Returning returning = returning(binding, table, clauses, binder.carried());
            boolean updates = onConflict != null && !onConflict.newRow().isEmpty();
            return new PlannedInsert(
                    table,
                    rows.plan(),
                    onConflict,
                    returning,
                    binding.parameters().types(),
                    policies(binding.namespace(), WriteExec.Kind.INSERT, updates, true, context),
                    summary(binding, rows));
        });
    }

    public PlannedChange plan(Statement.Change change, PlanningContext context) {
        QueryTree tree = treeOf(change);
        return plan(change.withSyntax(tree), () -> binding(tree, context), context, false);
    }

    private static QueryTree treeOf(Statement.Planned statement) {
        return (QueryTree) withinStack(statement.syntax()::parsed);
    }

    /** Whether a statement reads its table shows only once it is bound, and decides which policies it is bound with. */
    private static PlannedChange plan(
            Statement.Change change, Supplier<Binding> bindings, PlanningContext context, boolean readsTarget) {
        QueryTree tree = (QueryTree) change.syntax();
        Binding binding = bindings.get();
        binding.namespace().security().changing(change.kind(), readsTarget);
        TableDefinition table = binding.namespace().target(change.table()).definition();
        return withinStack(() -> {
            ChangeBinder binder = new ChangeBinder(binding, table, tree);
            Optimizer.Result rows = rowsToWrite(
                    binding,
                    change.kind() == Statement.ChangeKind.MERGE ? binder.merge() : binder.updateOrDelete(),
                    tree,
                    context);
            Returning returning = returning(binding, table, GeneratedKeys.addTo(tree, table), binder.carried());
            if (binding.namespace().security().missedReadPolicies()) {
                return plan(change, bindings, context, true);
            }
            WriteExec.Kind kind = switch (change.kind()) {
                case UPDATE -> WriteExec.Kind.UPDATE;
                case DELETE -> WriteExec.Kind.DELETE;
                case MERGE -> WriteExec.Kind.MERGE;
            };
            return new PlannedChange(
                    table,
                    rows.plan(),
                    returning,
                    binding.parameters().types(),
                    policies(binding.namespace(), kind, false, returning != null, context),
                    summary(binding, rows));
        });
    }

    /** The checks of the rows that a load inserts, if row security limits the role. It must have what they need. */
    public Map<WriteExec.Stage, PhysicalPlan> insertPolicies(TableDefinition table, PlanningContext context) {
        if (context.authority().policies(table.id(), Authority.OWN).isEmpty()) {
            return Map.of();
        }
        Namespace namespace = namespace(context, context.authority());
        namespace.target(new QualifiedName(table.schema(), table.name()));
        Map<WriteExec.Stage, PhysicalPlan> policies =
                withinStack(() -> policies(namespace, WriteExec.Kind.INSERT, false, false, context));
        namespace.access().ofReading().forEach(context.authority()::require);
        return policies;
    }

    /** For each stage of a write, the plan that finds those of its rows which a policy refuses. */
    private static Map<WriteExec.Stage, PhysicalPlan> policies(
            Namespace namespace,
            WriteExec.Kind kind,
            boolean updatesOnConflict,
            boolean readsNewRows,
            PlanningContext context) {
        Map<WriteExec.Stage, PhysicalPlan> policies = new EnumMap<>(WriteExec.Stage.class);
        for (WriteExec.Stage stage : namespace.security().stagesOf(kind, updatesOnConflict)) {
            Binding binding = new Binding(namespace, Parameters.none(), LiftedLiterals.none(), context.optionalRules());
            StatementPlan violations = namespace.security().violations(stage, readsNewRows, binding);
            policies.put(
                    stage,
                    Optimizer.optimize(violations, options(context, List.of(), Hints.NONE, null))
                            .plan());
        }
        return Map.copyOf(policies);
    }

    /**
     * Checks a view's query, and gives the definition to store. Its text names every table's schema and every zoned
     * literal's offset, so that it means the same to every session.
     */
    public ViewDefinition define(Statement.CreateView view, PlanningContext context, ZoneId zone) {
        QueryTree tree = (QueryTree) view.query().syntax();
        if (tree.parameterCount() > 0) {
            throw AsterismException.unsupported("a parameter in a view");
        }
        RelationName name = new RelationName(
                view.name().schemaOr(context.searchPath().defaultSchema()),
                view.name().name());
        Namespace namespace = namespace(context, context.authority().forDefinition());
        namespace.defining(name);
        namespace.recordMentions();
        Binding binding = new Binding(namespace, Parameters.none(), tree.lifted(), true);
        BoundQuery bound = withinStack(() -> binding.query(tree));
        List<Long> uses = namespace.mentions().objectIds();
        namespace.path().refuseTemporary(uses, "a view");
        List<SourceText.Edit> edits =
                new ArrayList<>(binding.zonedLiterals().fixedIn(tree.root(), tree.source(), zone));
        edits.addAll(namespace.mentions().schemaEdits(tree.source()));
        edits.addAll(
                namespace.mentions().objectEdits(tree.source(), namespace.path().catalog()));
        return new ViewDefinition(
                        name.schema(),
                        name.name(),
                        tree.edited(edits),
                        viewColumns(columns(bound, binding), view.columns()),
                        namespace.used(),
                        null,
                        namespace.columnLimits(),
                        namespace.attachedColumns(),
                        null)
                .withUses(uses);
    }

    static Binding binding(QueryTree tree, PlanningContext context) {
        Parameters parameters = new Parameters(tree.parameterCount(), context.parameters());
        Binding binding = new Binding(
                namespace(context, context.authority()), parameters, tree.lifted(), context.optionalRules());
        binding.stages().hostIn(new Stages.Host() {
            @Override
            public Stages.Write plan(Statement write) {
                return write instanceof Statement.Change change
                        ? new PlannedStage.Change(change.kind(), Planner.plan(change, () -> binding, context, false))
                        : new PlannedStage.Insert(Planner.plan((Statement.Insert) write, binding, context));
            }

            @Override
            public List<List<@Nullable Object>> run(StatementPlan query) {
                binding.namespace().access().access().needs().forEach(context.authority()::require);
                return context.earlyRows().read(optimize(query, tree, context).plan(), tree);
            }
        });
        return binding;
    }

    /** Those of a change inside {@code WITH} are optimized later, together with the statement around it. */
    private static Optimizer.Result rowsToWrite(
            Binding binding, StatementPlan plan, QueryTree tree, PlanningContext context) {
        if (!binding.stages().isBindingChange()) {
            return optimize(plan, tree, context);
        }
        binding.stages().defer(plan.rows());
        return Optimizer.Result.of(new ValuesExec(Expressions.types(plan.rows().fields()), List.of()));
    }

    private static @Nullable Returning returning(
            Binding binding, TableDefinition table, WriteClauses clauses, CarriedValues carried) {
        if (clauses.returning().isEmpty()) {
            return null;
        }
        BoundQuery bound = new RowBinder(binding, table).returning(clauses, carried);
        return new Returning(columns(bound, binding), bound.rows().fields());
    }

    private static OutputColumn.Origin origin(BoundQuery.Source source, Catalog catalog) {
        RelationName name = source.relation();
        Identified relation = catalog.findRelation(name).orElse(null);
        List<ColumnDefinition> columns = relation instanceof TableDefinition table
                ? table.columns()
                : relation instanceof ViewDefinition view ? view.columns() : List.of();
        int position = Iterables.indexOf(columns, column -> column.name().equals(source.column())) + 1;
        return new OutputColumn.Origin(
                name.schema(),
                name.name(),
                source.column(),
                source.identity(),
                relation == null ? 0 : relation.id(),
                position);
    }

    static Namespace namespace(PlanningContext context, Authority authority) {
        return new Namespace(context.searchPath(), context.files(), authority);
    }

    private static PlanSummary summary(Binding binding, Optimizer.Result result) {
        return new PlanSummary(
                binding.namespace().access().access(),
                result.notes(),
                result.rules(),
                result.constants(),
                binding.parameters().readings(),
                PlannedStage.of(binding.stages().all(), result.stages()));
    }

    private static Optimizer.Result optimize(StatementPlan plan, QueryTree tree, PlanningContext context) {
        return Optimizer.optimize(plan, options(tree, context, null));
    }

    static OptimizerOptions options(QueryTree tree, PlanningContext context, RollupChoice.@Nullable Offer rollups) {
        List<@Nullable Object> estimates = new ArrayList<>();
        for (int i = 0; i < tree.parameterCount(); i++) {
            estimates.add(
                    i < context.parameters().size()
                            ? context.parameters().get(i).value()
                            : null);
        }
        tree.liftedValues().forEach(lifted -> estimates.add(lifted.value()));
        return options(context, estimates, tree.hints(), rollups == null ? null : new RollupChoice(rollups, estimates));
    }

    private static OptimizerOptions options(
            PlanningContext context, List<@Nullable Object> estimates, Hints hints, @Nullable RollupChoice rollups) {
        Set<String> disabled = context.disabledRules()
                .and(context.starRewrite(), context.optionalRules())
                .names();
        return new OptimizerOptions(disabled, context.optionalRules(), true, estimates, hints, rollups);
    }

    private static List<OutputColumn> columns(BoundQuery query, Binding binding) {
        List<OutputColumn> columns = new ArrayList<>();
        for (BoundQuery.Column column : query.columns()) {
            DataType type = query.rows().fields().get(columns.size()).type();
            BoundQuery.Source source = column.source();
            OutputColumn.Origin origin = source == null
                    ? null
                    : origin(source, binding.namespace().path().catalog());
            columns.add(new OutputColumn(column.name(), type, column.nullable(), origin, column.computed()));
        }
        return columns;
    }

    private static List<ColumnDefinition> viewColumns(List<OutputColumn> outputs, List<String> names) {
        if (names.size() > outputs.size()) {
            throw new AsterismException(
                    SqlState.SYNTAX_ERROR, "the view has more column names than its query has columns");
        }
        List<ColumnDefinition> columns = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < outputs.size(); i++) {
            String name = i < names.size() ? names.get(i) : outputs.get(i).label();
            if (!seen.add(Catalog.fold(name))) {
                throw new AsterismException(SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" is given twice");
            }
            columns.add(new ColumnDefinition(
                    i, name, CatalogType.plain(outputs.get(i).type()), true, null, null));
        }
        return columns;
    }

    /** The limits on nesting assume a stack of the usual size. On a smaller one, the failure is the same. */
    static <T> T withinStack(Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError e) {
            throw Problems.tooComplex();
        }
    }
}
