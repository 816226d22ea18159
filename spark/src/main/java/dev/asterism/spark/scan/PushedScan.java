package dev.asterism.spark.scan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.pushdown.ExpressionTranslator;
import dev.asterism.spark.pushdown.Magnitudes;
import dev.asterism.spark.star.TaskTables;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One read of a table or a star, as Spark's optimizer sees it. */
final class PushedScan implements SupportsReportStatistics, SupportsRuntimeV2Filtering {
    /** A longer list of keys would cost each task more to receive than it could save. */
    private static final int MAX_RUNTIME_KEYS = 50_000;

    private final PushedQuery query;
    private final PhysicalPlan plan;
    private final StructType schema;
    private final List<Predicate> pushed;
    private volatile List<Expression> runtimeConditions = List.of();
    private @Nullable Statistics statistics;

    PushedScan(PushedQuery query, StructType schema, List<Predicate> pushed) {
        this.query = query;
        this.plan = Failures.reporting(query::plan);
        this.schema = schema;
        this.pushed = pushed;
    }

    @Override
    public StructType readSchema() {
        return schema;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    /**
     * Spark may make the readers, which bring the dimensions, before it gives run-time filters. So a plan with those filters
     * is used only if it needs no other dimension.
     */
    @Override
    public org.apache.spark.sql.connector.read.Batch toBatch() {
        List<Expression> more = runtimeConditions;
        PushedQuery filtered = query.withConditions(more);
        PhysicalPlan narrower = more.isEmpty() ? plan : Failures.reporting(filtered::plan);
        Set<Long> dimensions = TaskTables.dimensionsOf(plan);
        boolean fits = dimensions.containsAll(TaskTables.dimensionsOf(narrower));
        return new Partitioning(filtered, fits ? narrower : plan, dimensions);
    }

    @Override
    public synchronized Statistics estimateStatistics() {
        if (statistics == null) {
            statistics = Failures.reporting(() -> ScanStatistics.of(query, schema));
        }
        return statistics;
    }

    @Override
    public NamedReference[] filterAttributes() {
        boolean givesAllRows = query.options().pushDown()
                && query.aggregation() == null
                && query.limit().isEmpty();
        return Arrays.stream(givesAllRows ? schema.fieldNames() : new String[0])
                .map(ScanStatistics::reference)
                .toArray(NamedReference[]::new);
    }

    /** Spark's join tests these again, so any may be ignored. */
    @Override
    public void filter(Predicate[] predicates) {
        ExpressionTranslator expressions =
                new ExpressionTranslator(query.row(), new Magnitudes(query.row(), query.state()));
        runtimeConditions = Arrays.stream(predicates)
                .filter(predicate -> predicate.children().length <= MAX_RUNTIME_KEYS)
                .flatMap(predicate -> Failures.reporting(() -> expressions.condition(predicate)).stream())
                .toList();
    }

    @Override
    public String description() {
        StringBuilder text = new StringBuilder("Asterism: ")
                .append(steps(plan).distinct().collect(Collectors.joining(" < ")))
                .append(", PushedFilters: ")
                .append(pushed);
        if (query.aggregation() != null) {
            List<String> names = List.of(schema.fieldNames());
            text.append(", PushedGroupBy: ").append(names.subList(0, query.keyCount()));
            text.append(", PushedAggregates: ").append(names.subList(query.keyCount(), names.size()));
        }
        query.limit().ifPresent(rows -> text.append(", PushedLimit: ").append(rows));
        return text.toString();
    }

    /** The nodes from the top down to the fact's scan. */
    private static Stream<String> steps(PhysicalPlan plan) {
        String name = plan.getClass().getSimpleName();
        if (plan instanceof StarJoinExec star) {
            name += star.arms().stream().map(StarJoinExec.Arm::name).toList();
        }
        return Stream.concat(Stream.of(name), plan.inputs().stream().limit(1).flatMap(PushedScan::steps));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PushedScan scan && query.equals(scan.query);
    }

    @Override
    public int hashCode() {
        return query.hashCode();
    }
}
