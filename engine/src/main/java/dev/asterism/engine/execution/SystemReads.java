package dev.asterism.engine.execution;

import com.google.common.base.Suppliers;
import dev.asterism.engine.access.Guard;
import dev.asterism.engine.access.Visibility;
import dev.asterism.engine.pgcatalog.CatalogAnswers;
import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.system.Viewpoint;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.SystemCatalog;
import dev.asterism.executor.lookup.LookupSource;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.planner.PortableQueries;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.journal.SequenceCounter;
import dev.asterism.storage.vector.BatchReader;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** One statement's way to the system's views and functions. The threads of its run share it. */
final class SystemReads implements Viewpoint.Outside {
    private final Execution execution;
    private final Supplier<Viewpoint> viewpoint = Suppliers.memoize(this::viewpoint);
    private final Supplier<SearchPath> path;
    private final Supplier<PortableQueries> queries;
    private final Supplier<SystemCatalog> catalog = Suppliers.memoize(() -> new CatalogAnswers(viewpoint.get()));

    SystemReads(Execution execution) {
        this.execution = execution;
        this.path = Suppliers.memoize(() -> execution.names().path());
        this.queries = Suppliers.memoize(() -> new PortableQueries(execution.planningContext()));
    }

    SystemCatalog catalog() {
        return catalog.get();
    }

    BatchReader scan(ExternalScanExec scan, EvaluationContext evaluation, int batchRows) {
        return SystemSchemas.viewOf(scan)
                .scan(viewpoint.get(), Objects.requireNonNull(scan.files()), evaluation, batchRows);
    }

    LookupSource lookUp(ExternalScanExec scan, int keyChannel, int batchRows) {
        return SystemSchemas.viewOf(scan)
                .lookUp(viewpoint.get(), Objects.requireNonNull(scan.files()), keyChannel, batchRows);
    }

    @Override
    public SearchPath path() {
        return path.get();
    }

    @Override
    public PortableQueries queries() {
        return queries.get();
    }

    @Override
    public Catalog withAttachedTables(Catalog visible) {
        return execution.attached().listed(visible);
    }

    @Override
    public SequenceCounter.Position position(SequenceDefinition sequence) {
        return execution.store().numbers().position(sequence);
    }

    @Override
    public String shown(Setting<?> setting) {
        return execution.session().shown(setting, execution.settings());
    }

    @Override
    public List<Viewpoint.HeldLock> locks() {
        return services().locks().all();
    }

    @Override
    public Instant openedAt() {
        return services().openedAt();
    }

    private Viewpoint viewpoint() {
        SessionState session = execution.session();
        Supplier<Catalog> visible = Suppliers.memoize(execution::visibleCatalog);
        Guard guard = execution.guard();
        services().parts().forgetDropped(execution.catalog());
        return new Viewpoint(
                visible,
                new Visibility(execution.catalog(), guard.rights(), session.usedTemporarySchema()),
                execution.snapshot(),
                execution.store()::namedSnapshots,
                services().activity(),
                session.activity(),
                guard,
                execution.settings(),
                session.initialSettings(),
                new RollupInspection(execution),
                services().parts(),
                this);
    }

    private Services services() {
        return execution.session().services();
    }
}
