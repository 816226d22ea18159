package dev.asterism.engine.execution;

import dev.asterism.engine.cache.PlanCache;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.engine.system.InformationSchema;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.executor.run.Bindings;
import dev.asterism.planner.PlannedInsert;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.Planner;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One attempt at one statement. It pins a snapshot from first use until it is closed. One thread uses it at a time. */
public final class Execution implements AutoCloseable {
    private final SessionState session;
    private final Services services;
    private final Settings settings;
    private final List<TypedValue> parameters;
    private final CancelFlag cancel;
    private final @Nullable Transaction transaction;
    private final Instant now;
    private @Nullable Snapshot snapshot;

    /** The transaction is null unless the statement writes. */
    public Execution(
            SessionState session, List<TypedValue> parameters, CancelFlag cancel, @Nullable Transaction transaction) {
        this.session = session;
        this.services = session.services();
        this.settings = session.settings();
        this.parameters = parameters;
        this.cancel = cancel;
        this.transaction = transaction;
        this.now = session.transactions().now();
    }

    /** Another execution in the same transaction, which sees what has been written so far. The caller closes it. */
    public Execution withParameters(List<TypedValue> values) {
        return new Execution(session, values, cancel, transaction);
    }

    public SessionState session() {
        return session;
    }

    public Planner planner() {
        return services.planner();
    }

    public Store store() {
        return services.store();
    }

    public Settings settings() {
        return settings;
    }

    public List<TypedValue> parameters() {
        return parameters;
    }

    public void checkCancelled() {
        cancel.check();
    }

    public Catalog catalog() {
        return snapshot().catalog();
    }

    /** Finds what the statement's names mean. */
    public Names names() {
        return new Names(catalog(), settings.get(Setting.SCHEMA));
    }

    /** Changes the transaction's catalog. This execution goes on seeing the one that it began with. */
    public void changeCatalog(UnaryOperator<Catalog> change) {
        snapshot();
        Objects.requireNonNull(transaction).changeCatalog(change);
    }

    public PlanningContext planningContext() {
        return planningContext(parameters);
    }

    public PlannedQuery plan(Statement.Query query) {
        PlanningContext context = planningContext();
        return cached(
                services.queries(), query.syntax(), context, () -> planner().plan(query, context));
    }

    /** Plans for parameters of the given values' types. */
    public InsertPlan plan(Statement.Insert insert, List<TypedValue> values) {
        PlanningContext context = planningContext(values);
        return cached(services.inserts(), insert.source(), context, () -> {
            PlannedInsert planned = planner().plan(insert, context);
            return new InsertPlan(planWrite(planned.table(), planned.rows()), planned.parameterTypes());
        });
    }

    /** A plan that inserts rows which have all the table's columns. */
    public WriteExec planWrite(TableDefinition table, PhysicalPlan rows) {
        List<WriteExec.Check> checks = table.checks().stream()
                .map(check -> new WriteExec.Check(check.name(), planner().checkCondition(table, check)))
                .toList();
        return new WriteExec(rows, table.id(), table.name(), checks);
    }

    /** Opens the plan of a statement. Close the reader before this execution. */
    public BatchReader open(PhysicalPlan plan, Syntax syntax) {
        Catalog catalog = catalog();
        int batchRows = settings.get(Setting.BATCH_ROWS);
        return open(plan, evaluation(parameters, syntax), source -> InformationSchema.read(source, catalog, batchRows));
    }

    /** Runs the write of a statement, and returns how many rows it wrote. */
    public long write(WriteExec plan, Syntax syntax) {
        return rowsWritten(open(plan, syntax));
    }

    /** Runs a write whose one {@link ExternalScanExec} reads the given rows, and returns how many it wrote. */
    public long write(WriteExec plan, Supplier<BatchReader> rows) {
        return rowsWritten(open(plan, evaluation(List.of()), source -> rows.get()));
    }

    /** What expressions see when a statement is run with these values. */
    public EvaluationContext evaluation(List<TypedValue> values, Syntax syntax) {
        List<@Nullable Object> bound = new ArrayList<>();
        values.forEach(value -> bound.add(value.value()));
        syntax.liftedValues().forEach(value -> bound.add(value.value()));
        return evaluation(bound);
    }

    @Override
    public void close() {
        Snapshot pinned = snapshot;
        snapshot = null;
        if (pinned != null) {
            pinned.close();
        }
    }

    private Snapshot snapshot() {
        if (snapshot == null) {
            snapshot = transaction == null ? session.transactions().snapshot() : transaction.snapshot();
        }
        return snapshot;
    }

    private PlanningContext planningContext(List<TypedValue> values) {
        return new PlanningContext(
                snapshot(),
                settings.get(Setting.SCHEMA),
                InformationSchema.TABLES,
                values,
                settings.get(Setting.STAR_REWRITE),
                settings.get(Setting.OPTIONAL_RULES));
    }

    private <P> P cached(PlanCache<P> cache, Syntax syntax, PlanningContext context, Supplier<P> planner) {
        return settings.get(Setting.PLAN_CACHE) ? cache.get(syntax, context, planner) : planner.get();
    }

    private EvaluationContext evaluation(List<@Nullable Object> bound) {
        return new EvaluationContext(
                bound,
                settings.get(Setting.TIME_ZONE),
                now,
                session.user(),
                settings.get(Setting.SCHEMA),
                cancel::check);
    }

    private BatchReader open(PhysicalPlan plan, EvaluationContext evaluation, Function<String, BatchReader> sources) {
        cancel.check();
        Bindings bindings = new Bindings(
                snapshot(),
                transaction,
                evaluation,
                sources,
                services.memory().apply(settings.get(Setting.MEMORY_LIMIT)),
                cancel,
                settings.get(Setting.THREADS),
                settings.get(Setting.BATCH_ROWS));
        return services.runner().open(plan, bindings);
    }

    private static long rowsWritten(BatchReader result) {
        try (result) {
            return ((LongVector) Objects.requireNonNull(result.next()).flatColumn(0)).values()[0];
        }
    }
}
