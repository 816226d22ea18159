package dev.asterism.planner;

import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.planner.bind.Binding;
import dev.asterism.planner.bind.BoundQuery;
import dev.asterism.planner.bind.ChangeBinder;
import dev.asterism.planner.bind.GeneratedKeys;
import dev.asterism.planner.bind.InsertBinder;
import dev.asterism.planner.bind.Namespace;
import dev.asterism.planner.bind.Parameters;
import dev.asterism.planner.bind.RowBinder;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.optimize.Optimizer;
import dev.asterism.planner.parser.StatementParser;
import dev.asterism.planner.rule.OptimizerOptions;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.SourceText;
import dev.asterism.planner.syntax.WriteClauses;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses and plans SQL. It keeps no state, so threads may share it. Every failure is an {@link AsterismException}. */
public final class Planner {
    /** Parses one statement, which may end in a semicolon. */
    public Statement parse(String sql) {
        return withinStack(() -> StatementParser.statement(sql));
    }

    public PlannedQuery plan(Statement.Query query, PlanningContext context) {
        QueryTree tree = (QueryTree) query.syntax();
        Binding binding = binding(tree, context);
        return withinStack(() -> {
            BoundQuery bound = binding.query(tree);
            Optimizer.Result result = optimize(binding.plan(bound.rows()), tree, context);
            return new PlannedQuery(
                    result.plan(), columns(bound), binding.parameters().types(), summary(binding, result));
        });
    }

    public PlannedInsert plan(Statement.Insert insert, PlanningContext context) {
        QueryTree tree = (QueryTree) insert.source();
        Binding binding = binding(tree, context);
        TableDefinition table = binding.namespace().target(insert.table()).definition();
        InsertBinder binder = new InsertBinder(binding, table, insert);
        return withinStack(() -> {
            List<DataType> types =
                    table.columns().stream().map(ColumnDefinition::type).toList();
            Optimizer.Result rows = binder.hasPlainValues()
                    ? new Optimizer.Result(new ValuesExec(types, binder.plainValues()), List.of(), List.of())
                    : optimize(binder.rows(), tree, context);
            WriteClauses clauses = GeneratedKeys.addTo(tree, table);
            WriteClauses.Conflict conflict = clauses.conflict();
            if (conflict != null || !clauses.returning().isEmpty()) {
                binding.namespace().noteRead(table.id());
            }
            return new PlannedInsert(
                    table,
                    rows.plan(),
                    conflict == null ? null : new RowBinder(binding, table).conflict(clauses.target(), conflict),
                    returning(binding, table, clauses),
                    binding.parameters().types(),
                    summary(binding, rows));
        });
    }

    public PlannedChange plan(Statement.Change change, PlanningContext context) {
        QueryTree tree = (QueryTree) change.syntax();
        Binding binding = binding(tree, context);
        TableDefinition table = binding.namespace().target(change.table()).definition();
        return withinStack(() -> {
            ChangeBinder binder = new ChangeBinder(binding, table, tree);
            Optimizer.Result rows = optimize(
                    change.kind() == Statement.ChangeKind.MERGE ? binder.merge() : binder.updateOrDelete(),
                    tree,
                    context);
            return new PlannedChange(
                    table,
                    rows.plan(),
                    returning(binding, table, GeneratedKeys.addTo(tree, table)),
                    binding.parameters().types(),
                    summary(binding, rows));
        });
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
        Namespace namespace = namespace(context);
        namespace.defining(name);
        namespace.recordMentions();
        Binding binding = new Binding(namespace, Parameters.none(), tree.lifted(), true);
        BoundQuery bound = withinStack(() -> binding.query(tree));
        List<Long> uses = namespace.mentions().objectIds();
        namespace.path().refuseTemporary(uses, "a view");
        List<SourceText.Edit> edits =
                new ArrayList<>(binding.zonedLiterals().fixedIn(tree.root(), tree.source(), zone));
        edits.addAll(
                namespace.mentions().objectEdits(tree.source(), namespace.path().catalog()));
        return new ViewDefinition(
                        name.schema(),
                        name.name(),
                        tree.qualified(namespace.impliedSchemas(), edits),
                        viewColumns(columns(bound), view.columns()),
                        namespace.used(),
                        null,
                        namespace.columnLimits(),
                        namespace.attachedColumns(),
                        null)
                .withUses(uses);
    }

    private static Binding binding(QueryTree tree, PlanningContext context) {
        Parameters parameters = new Parameters(tree.parameterCount(), context.parameters());
        return new Binding(namespace(context), parameters, tree.lifted(), context.optionalRules());
    }

    private static @Nullable Returning returning(Binding binding, TableDefinition table, WriteClauses clauses) {
        if (clauses.returning().isEmpty()) {
            return null;
        }
        BoundQuery bound = new RowBinder(binding, table).returning(clauses);
        return new Returning(columns(bound), bound.rows().fields());
    }

    private static OutputColumn.Origin origin(BoundQuery.Source source) {
        return new OutputColumn.Origin(
                source.relation().schema(), source.relation().name(), source.column(), source.identity());
    }

    static Namespace namespace(PlanningContext context) {
        return new Namespace(context.searchPath(), context.files());
    }

    private static PlanSummary summary(Binding binding, Optimizer.Result result) {
        return new PlanSummary(binding.namespace().access(), result.notes(), result.rules());
    }

    private static Optimizer.Result optimize(StatementPlan plan, QueryTree tree, PlanningContext context) {
        List<@Nullable Object> estimates = new ArrayList<>();
        for (int i = 0; i < tree.parameterCount(); i++) {
            estimates.add(
                    i < context.parameters().size()
                            ? context.parameters().get(i).value()
                            : null);
        }
        tree.liftedValues().forEach(lifted -> estimates.add(lifted.value()));
        Set<String> disabled = context.disabledRules()
                .and(context.starRewrite(), context.optionalRules())
                .names();
        return Optimizer.optimize(
                plan, new OptimizerOptions(disabled, context.optionalRules(), true, estimates, tree.hints()));
    }

    private static List<OutputColumn> columns(BoundQuery query) {
        List<OutputColumn> columns = new ArrayList<>();
        for (BoundQuery.Column column : query.columns()) {
            DataType type = query.rows().fields().get(columns.size()).type();
            BoundQuery.Source source = column.source();
            OutputColumn.Origin origin = source == null ? null : origin(source);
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
            columns.add(new ColumnDefinition(i, name, outputs.get(i).type(), true, null, null));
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
