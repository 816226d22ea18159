package dev.asterism.engine.execution;

import dev.asterism.engine.activity.EndedQuery;
import dev.asterism.engine.rollup.RollupAdvisor;
import dev.asterism.engine.rollup.RollupReads;
import dev.asterism.engine.rollup.RollupStatus;
import dev.asterism.engine.system.RollupViews;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.RollupQueries;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the system views about rollups, as one statement sees them. */
record RollupInspection(Execution execution) implements RollupViews.Source {
    @Override
    public @Nullable RollupStatus status(ViewDefinition view, Materialization part) {
        Authority authority = execution.planningContext().authority();
        if (part.isRollup()) {
            return RollupStatus.of(
                    view,
                    execution.session().services().rollups(),
                    execution.snapshot(),
                    execution.rollupRunner(),
                    id -> authority.seesWhole(Securable.table(id)));
        }
        if (!authority.seesWhole(view.securable())) {
            return null;
        }
        TableData rows = execution.snapshot().data(part.tableId());
        return new RollupStatus(
                rows.rowCount(),
                rows.segments().stream()
                        .mapToLong(segment -> segment.footprint().fileBytes())
                        .sum(),
                0,
                0,
                part.reason());
    }

    /** The recent queries are bound again here, so that running them costs nothing more. */
    @Override
    public List<RollupAdvisor.Advice> advice() {
        RollupAdvisor advisor = new RollupAdvisor(execution.snapshot(), this::count);
        Map<String, List<EndedQuery>> byText = execution.session().services().activity().recentQueries().stream()
                .filter(query -> query.sqlState() == null)
                .collect(Collectors.groupingBy(
                        query -> query.text().forSystemTables(), LinkedHashMap::new, Collectors.toList()));
        byText.forEach((sql, runs) -> {
            List<RollupShape> wanted = wantedBy(sql);
            double millis = runs.stream()
                    .mapToDouble(run -> (double) (run.busyNanos() - run.queuedNanos()) / 1e6)
                    .sum();
            wanted.forEach(shape -> advisor.note(shape, runs.size(), millis / wanted.size()));
        });
        return advisor.advise(sql -> !wantedBy(sql).isEmpty());
    }

    private List<RollupShape> wantedBy(String sql) {
        try {
            if (!(execution.planner().parse(sql) instanceof Statement.Query query)) {
                return List.of();
            }
            List<TypedValue> unknown = Collections.nCopies(query.parameterCount(), new TypedValue(DataType.NULL, null));
            RollupReads reads = execution.rollups();
            // A file or an attached table is in no rollup, and is not asked about.
            PlanningContext context =
                    new PlanningContext(execution.snapshot(), execution.names().defaultSchema(), unknown, true, true);
            return RollupQueries.wantedBy(query, context, reads);
        } catch (AsterismException noLongerValid) {
            execution.cancel().check();
            return List.of();
        }
    }

    private long count(String sql) {
        Statement.Query query = (Statement.Query) execution.planner().parse(sql);
        try (Execution own = execution.withParameters(List.of());
                BatchReader rows = own.runs().open(own.plans().ofQuery(query).plan(), query.syntax())) {
            return ((LongVector) Objects.requireNonNull(rows.next()).flatColumn(0)).values()[0];
        }
    }
}
