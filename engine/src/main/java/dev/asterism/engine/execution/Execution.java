package dev.asterism.engine.execution;

import dev.asterism.engine.access.Guard;
import dev.asterism.engine.access.Visibility;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.attach.AttachedAccess;
import dev.asterism.engine.file.ReservedBuffers;
import dev.asterism.engine.file.StatementFiles;
import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.engine.result.WaitingRows;
import dev.asterism.engine.rollup.RollupReads;
import dev.asterism.engine.rollup.RollupRunner;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.planner.Planner;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.TableTexts;
import dev.asterism.planner.schema.FileRelation;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.vector.BatchReader;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt at one statement. It pins a snapshot from first use until it is closed. One thread uses it at a time. */
public final class Execution implements AutoCloseable {
    private final SessionState session;
    private final Services services;
    private final Settings settings;
    private final List<TypedValue> parameters;
    private final CancelFlag cancel;
    private final @Nullable Transaction transaction;
    private final @Nullable RunningQuery query;
    private final Instant now;
    private final Instant statementStart;
    private final List<String> notices;
    private @Nullable Snapshot snapshot;
    private @Nullable RollupReads rollups;
    private @Nullable AttachedAccess attached;
    private @Nullable StatementFiles files;
    private @Nullable SystemReads system;
    private SessionRoles.@Nullable Acting acting;
    private @Nullable Guard guard;
    private volatile @Nullable Reservation fileMemory;

    /** The transaction is null unless the statement writes. */
    public Execution(
            SessionState session, List<TypedValue> parameters, CancelFlag cancel, @Nullable Transaction transaction) {
        this(session, parameters, cancel, transaction, Instant.now().truncatedTo(ChronoUnit.MICROS), new ArrayList<>());
    }

    private Execution(
            SessionState session,
            List<TypedValue> parameters,
            CancelFlag cancel,
            @Nullable Transaction transaction,
            Instant statementStart,
            List<String> notices) {
        this.notices = notices;
        this.session = session;
        this.services = session.services();
        this.settings = session.settings();
        this.parameters = parameters;
        this.cancel = cancel;
        this.transaction = transaction;
        this.query = session.activity().latestQuery();
        this.statementStart = statementStart;
        this.now = session.transactions().start(statementStart);
    }

    /** Another execution in the same transaction, which sees what has been written so far. The caller closes it. */
    public Execution withParameters(List<TypedValue> values) {
        return new Execution(session, values, cancel, transaction, statementStart, notices);
    }

    public SessionState session() {
        return session;
    }

    public CancelFlag cancel() {
        return cancel;
    }

    /** The data files that the statement reads or writes. */
    public StatementFiles files() {
        if (files == null) {
            fileMemory = new Reservation(memory().forBatches(), "buffer for a file");
            WorkContext context = new WorkContext(
                    settings.get(Setting.TIME_ZONE),
                    settings.get(Setting.BATCH_ROWS),
                    services.workers(),
                    settings.get(Setting.THREADS),
                    cancel::check,
                    bytes -> {},
                    new ReservedBuffers(fileMemory));
            files = new StatementFiles(
                    session.filesOf(guard().rights()), services.inferredTables(), context, cancel.progress());
        }
        return files;
    }

    /** What the statement has to tell besides its result. */
    public List<String> notices() {
        return files == null
                ? List.copyOf(notices)
                : Stream.concat(notices.stream(), files.notices().stream()).toList();
    }

    public void note(String notice) {
        notices.add(notice);
    }

    /** Binds the expressions of a table's definition as this session means them. */
    public TableTexts tableTexts() {
        return new TableTexts(names().path(), catalog(), settings.get(Setting.TIME_ZONE), guard());
    }

    /** The full name for something new, whether or not it is free. This makes the session's temporary schema if it is needed. */
    public RelationName placeFor(QualifiedName name, boolean temporary) {
        if (temporary) {
            String schema = session.temporarySchema();
            changeCatalog(catalog -> catalog.findSchema(schema).isPresent() ? catalog : catalog.withSchema(schema));
        }
        return names().place(name, temporary);
    }

    public SessionRoles.Acting acting() {
        if (acting == null) {
            acting = session.roles().acting(session.transactions().permissions(catalog()));
        }
        return acting;
    }

    /** What the current role may do. */
    public Guard guard() {
        if (guard == null) {
            guard = new Guard(acting().current(), catalog(), settings.get(Setting.ROW_SECURITY));
        }
        return guard;
    }

    /** Has the rest of this execution run as the owner of an object. */
    public void actAsOwnerOf(Identified object) {
        acting = new SessionRoles.Acting(
                acting().session(), acting().current().roles().ownerOf(object.securable()));
        guard = null;
    }

    /** Says that plans will be shown and not run. */
    public void onlyExplain() {
        guard = guard().forExplain();
    }

    public Securables securables() {
        return new Securables(names(), guard());
    }

    /** What listings may show: neither other sessions' temporary tables, nor what the role cannot use. */
    public Catalog visibleCatalog() {
        String own = session.usedTemporarySchema();
        return Visibility.of(
                TemporarySchemas.without(catalog().withoutHiddenTables(), schema -> !schema.equals(own)),
                guard().rights());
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

    public Catalog catalog() {
        return snapshot().catalog();
    }

    /** Finds what the statement's names mean. */
    public Names names() {
        return session.names(snapshot(), attached());
    }

    /** The way to the tables of attached databases. */
    public AttachedAccess attached() {
        if (attached == null) {
            attached = new AttachedAccess(services.attachments(), catalog(), cancel, table -> guard().seesWhole(table));
        }
        return attached;
    }

    /** Changes the transaction's catalog. This execution goes on seeing the one that it began with. */
    public void changeCatalog(UnaryOperator<Catalog> change) {
        snapshot();
        transaction().changeCatalog(change);
    }

    /** The transaction of a statement that writes. */
    public Transaction transaction() {
        return Objects.requireNonNull(transaction);
    }

    /** A new budget, of the size that the session allows a statement. */
    public MemoryBudget memory() {
        return services.budgets().forStatement(settings);
    }

    public TempSpace tempSpace() {
        return services.budgets().temp();
    }

    public PlanningContext planningContext() {
        return planningContext(parameters);
    }

    /** Null if there are none, or the session does without. */
    public @Nullable RollupReads rollups() {
        if (rollups == null && settings.get(Setting.ROLLUPS)) {
            rollups = RollupReads.of(
                    services.rollups(),
                    snapshot(),
                    settings.get(Setting.TIME_ZONE),
                    acting().current().roles(),
                    this::rollupRunner);
        }
        return rollups;
    }

    RollupRunner rollupRunner() {
        return new RollupRunner(
                services.runner(),
                this::memory,
                cancel,
                settings.get(Setting.THREADS),
                settings.get(Setting.BATCH_ROWS));
    }

    /** Finds or makes the plans of this execution's statements. */
    public Plans plans() {
        return new Plans(this);
    }

    /** Runs plans in this execution. */
    public Runs runs() {
        return new Runs(this, transaction, query);
    }

    public WritePlanner writePlanner() {
        return new WritePlanner(catalog(), guard());
    }

    /** Takes over rows that a client will read at its own pace. Close them before this execution. */
    public WaitingRows waiting(BatchReader rows) {
        Budgets budgets = services.budgets();
        return new WaitingRows(
                rows,
                new WaitingRows.Means(
                        budgets.idleResults(),
                        budgets.shelf(),
                        cancel,
                        new Reservation(budgets.shared(), "result buffer"),
                        this::fileBytes));
    }

    private long fileBytes() {
        Reservation held = fileMemory;
        return held == null ? 0 : held.held();
    }

    /** What expressions without parameters see. */
    public EvaluationContext evaluation() {
        return evaluation(List.of());
    }

    /** What expressions see when a statement is run with these values. */
    public EvaluationContext evaluation(List<TypedValue> values, Syntax syntax) {
        List<TypedValue> lifted = syntax.liftedValues();
        List<@Nullable Object> bound = new ArrayList<>(values.size() + lifted.size());
        for (TypedValue value : values) {
            bound.add(value.value());
        }
        for (TypedValue value : lifted) {
            bound.add(value.value());
        }
        return evaluation(bound);
    }

    @Override
    public void close() {
        if (query != null) {
            query.yieldTurn();
        }
        if (fileMemory != null) {
            fileMemory.close();
        }
        if (rollups != null) {
            rollups.close();
            rollups = null;
        }
        Snapshot pinned = snapshot;
        snapshot = null;
        if (pinned != null) {
            pinned.close();
        }
    }

    Snapshot snapshot() {
        if (snapshot == null) {
            snapshot = transaction == null ? session.transactions().snapshot() : transaction.snapshot();
        }
        return rollups == null ? snapshot : rollups.snapshot();
    }

    PlanningContext planningContext(List<TypedValue> values) {
        return new PlanningContext(
                snapshot(),
                session.schemas(settings),
                session.usedTemporarySchema(),
                SystemSchemas.ALL,
                attached(),
                new FilesOnDemand(),
                new PivotValues(this),
                values,
                settings.get(Setting.STAR_REWRITE),
                settings.get(Setting.OPTIONAL_RULES),
                settings.get(Setting.DISABLED_RULES),
                guard());
    }

    private EvaluationContext evaluation(List<@Nullable Object> bound) {
        return new EvaluationContext(
                bound,
                settings.get(Setting.TIME_ZONE),
                now,
                guard().rights().user(),
                currentSchema(),
                cancel::check,
                statementStart,
                session.version(),
                name -> session.shown(Setting.named(name), settings),
                bytes -> {},
                new SessionSequences(this),
                new PrivilegeQuestions(
                        session, acting(), this::securables, new StatementLocks(session, query, cancel), this::system));
    }

    private @Nullable String currentSchema() {
        List<String> schemas = session.schemas(settings);
        return schemas.isEmpty() ? null : schemas.size() == 1 ? schemas.get(0) : names().defaultSchema();
    }

    synchronized SystemReads system() {
        if (system == null) {
            system = new SystemReads(this);
        }
        return system;
    }

    /** Most statements name no file, and are spared setting them up. */
    private final class FilesOnDemand implements FileRelations {
        @Override
        public FileRelation describe(String function, String pattern, Map<String, String> options) {
            return files().describe(function, pattern, options);
        }

        @Override
        public boolean anyDescribed() {
            return files != null && files.anyDescribed();
        }
    }
}
