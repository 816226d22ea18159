package dev.asterism.executor.run;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.lookup.LookupContext;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.memory.TempFile;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.OrderedStream;
import dev.asterism.executor.pipeline.Progress;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.pipeline.WantedKeys;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.profile.Profile;
import dev.asterism.executor.scan.TableScan;
import dev.asterism.executor.schedule.Scheduler;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.parallel.Crew;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One execution of a plan. */
final class PlanRun implements Run {
    private final Bindings bindings;
    private final EvaluationContext evaluation;
    private final Scheduler.Share share;
    private final RunResources resources;
    private final Map<Integer, Supplier<OperatorFactory>> workTables;
    private final @Nullable Profile profile;
    private final RunLookups lookups;
    private final List<WantedKeys> wanted;

    PlanRun(
            Bindings bindings,
            Scheduler.Share share,
            RunResources resources,
            Map<Integer, Supplier<OperatorFactory>> workTables,
            @Nullable Profile profile) {
        this.profile = profile;
        this.bindings = bindings;
        evaluation = bindings.evaluation().reservingText(resources.text()::reserve);
        this.share = share;
        this.resources = resources;
        this.workTables = workTables;
        this.lookups = new RunLookups(bindings, resources, profile);
        wanted = List.of();
    }

    private PlanRun(PlanRun other, List<WantedKeys> wanted) {
        this.wanted = wanted;
        bindings = other.bindings;
        evaluation = other.evaluation;
        share = other.share;
        resources = other.resources;
        workTables = other.workTables;
        profile = other.profile;
        lookups = other.lookups;
    }

    LookupContext lookups() {
        return lookups;
    }

    Bindings bindings() {
        return bindings;
    }

    @SuppressWarnings("ReferenceEquality") // Two scans of one table may be equal, and yet serve different joins.
    OperatorFactory openScan(ScanExec plan) {
        OperatorFactory scan =
                TableScan.open(plan, bindings.snapshot(), profile == null ? null : profile.of(plan), this);
        for (WantedKeys each : wanted) {
            if (each.scan() == plan) {
                scan.restrict(each.channel(), each.keys());
            }
        }
        return scan;
    }

    BatchReader openSource(ExternalScanExec scan) {
        return resources.track(bindings.sources().apply(scan));
    }

    @Override
    public OperatorFactory open(PhysicalPlan plan) {
        checkCancelled();
        OperatorFactory supplied = lookups.take(plan);
        if (supplied != null) {
            return supplied;
        }
        return profile == null ? PlanOpener.open(plan, this) : profile.open(plan, () -> PlanOpener.open(plan, this));
    }

    @Override
    public <S extends Sink> List<S> drain(OperatorFactory input, Supplier<S> newSink) {
        try (input) {
            int morsels = input.morselCount();
            if (morsels == 0) {
                return List.of(newSink.get());
            }
            int lanes = Math.min(threads(), morsels);
            List<Operator> operators =
                    Stream.generate(input::newOperator).limit(lanes).toList();
            List<S> sinks = Stream.generate(newSink).limit(lanes).toList();
            inCrew(lanes, morsels, (lane, morsel) -> drive(operators.get(lane), morsel, sinks.get(lane)));
            return sinks;
        }
    }

    private void inCrew(int lanes, int jobCount, Crew.Job job) {
        Crew.run(share, lanes, jobCount, profile == null ? job : profile.attribute(job));
    }

    private void drive(Operator operator, int morsel, Sink sink) {
        checkCancelled();
        operator.start(morsel);
        for (Batch batch = operator.next(); batch != null; batch = operator.next()) {
            if (batch.rowCount() > 0) {
                sink.add(batch, morsel);
            }
            resources.text().release();
            checkCancelled();
        }
    }

    @Override
    public BatchReader stream(OperatorFactory input) {
        return resources.track(newStream(input));
    }

    OrderedStream newStream(OperatorFactory input) {
        return new OrderedStream(input, this, share, reserveForBatches("result buffer"), resources.text());
    }

    @Override
    public Reservation reserveForBatches(String owner) {
        return resources.reserveForBatches(owner);
    }

    @Override
    public void parallel(int count, IntConsumer job) {
        inCrew(Math.min(threads(), count), count, (lane, number) -> {
            checkCancelled();
            job.accept(number);
        });
    }

    @Override
    public Reservation reserve(String owner) {
        return resources.reserve(owner);
    }

    @Override
    public TempFile tempFile() {
        return resources.tempFile();
    }

    @Override
    public boolean forcesSpill() {
        return bindings.memory().forcesSpill();
    }

    @Override
    public <T> T shared(Object key, Class<T> type, Supplier<T> make) {
        return resources.shared(key, type, make);
    }

    @Override
    public Run withWorkTable(int id, Supplier<OperatorFactory> rows) {
        Map<Integer, Supplier<OperatorFactory>> tables = new HashMap<>(workTables);
        tables.put(id, rows);
        return new PlanRun(bindings, share, resources, tables, profile);
    }

    @Override
    public Run wanting(List<WantedKeys> keys) {
        return new PlanRun(this, Stream.concat(wanted.stream(), keys.stream()).toList());
    }

    @Override
    public OperatorFactory openWorkTable(int id) {
        return Objects.requireNonNull(workTables.get(id), "a work table outside its recursion")
                .get();
    }

    @Override
    public boolean givesRows(PhysicalPlan plan, Batch input) {
        try (RunResources own = new RunResources(bindings.memory())) {
            PlanRun run = new PlanRun(bindings.supplying(input), share, own, Map.of(), null);
            try (BatchReader rows = run.stream(run.open(plan))) {
                return rows.next() != null;
            }
        }
    }

    @Override
    public EvaluationContext evaluation() {
        return evaluation;
    }

    @Override
    public int batchRows() {
        return bindings.batchRows();
    }

    @Override
    public int threads() {
        return bindings.threads();
    }

    @Override
    public Progress progress() {
        return bindings.cancel().progress();
    }

    @Override
    public void checkCancelled() {
        share.giveWay();
        bindings.cancel().check();
        if (resources.isClosed()) {
            throw new AsterismException(SqlState.QUERY_CANCELLED, "the result was closed");
        }
    }
}
