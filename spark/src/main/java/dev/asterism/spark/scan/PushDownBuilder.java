package dev.asterism.spark.scan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.pushdown.AggregateTranslator;
import dev.asterism.spark.pushdown.ExpressionTranslator;
import dev.asterism.spark.pushdown.Magnitudes;
import dev.asterism.spark.pushdown.PartialAggregation;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.storage.share.SharedState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Takes from Spark whatever means the same here, and leaves it the rest. */
public final class PushDownBuilder
        implements SupportsPushDownV2Filters,
                SupportsPushDownRequiredColumns,
                SupportsPushDownAggregates,
                SupportsPushDownLimit {
    private final CatalogOptions options;
    private final SharedState state;
    private final FlatRow row;
    private final ExpressionTranslator expressions;
    private final AggregateTranslator aggregates;
    private final List<Predicate> pushed = new ArrayList<>();
    private final List<Expression> conditions = new ArrayList<>();
    private StructType schema;
    private boolean mayAggregate = true;
    private @Nullable PartialAggregation aggregation;
    private OptionalLong limit = OptionalLong.empty();

    public PushDownBuilder(CatalogOptions options, SharedState state, FlatRow row) {
        this.options = options;
        this.state = state;
        this.row = row;
        Magnitudes magnitudes = new Magnitudes(row, state);
        this.expressions = new ExpressionTranslator(row, magnitudes);
        this.aggregates = new AggregateTranslator(expressions, magnitudes);
        this.schema = row.schema();
    }

    @Override
    public Predicate[] pushPredicates(Predicate[] predicates) {
        List<Predicate> left = new ArrayList<>();
        for (Predicate predicate : predicates) {
            Optional<Expression> condition =
                    options.pushDown() ? Failures.reporting(() -> expressions.condition(predicate)) : Optional.empty();
            condition.map(Expressions::conjuncts).ifPresent(conditions::addAll);
            (condition.isPresent() ? pushed : left).add(predicate);
        }
        return left.toArray(Predicate[]::new);
    }

    @Override
    public Predicate[] pushedPredicates() {
        return pushed.toArray(Predicate[]::new);
    }

    @Override
    public void pruneColumns(StructType required) {
        Set<String> names = Set.of(required.fieldNames());
        schema = new StructType(Arrays.stream(row.schema().fields())
                .filter(field -> names.contains(field.name()))
                .toArray(StructField[]::new));
    }

    /** Never: Spark combines the tasks' groups. But this is the one look at averages before Spark rewrites them. */
    @Override
    public boolean supportCompletePushDown(org.apache.spark.sql.connector.expressions.aggregate.Aggregation spark) {
        mayAggregate &= options.pushDown()
                && Failures.reporting(() -> aggregates.averagesSurviveSplitting(spark.aggregateExpressions()));
        return false;
    }

    @Override
    public boolean pushAggregation(org.apache.spark.sql.connector.expressions.aggregate.Aggregation spark) {
        if (!options.pushDown() || !mayAggregate || aggregation != null) {
            return false;
        }
        PartialAggregation partial =
                Failures.reporting(() -> aggregates.translate(spark)).orElse(null);
        if (partial == null) {
            return false;
        }
        aggregation = partial;
        schema = new StructType();
        for (org.apache.spark.sql.connector.expressions.Expression column : Stream.concat(
                        Arrays.stream(spark.groupByExpressions()), Arrays.stream(spark.aggregateExpressions()))
                .toList()) {
            schema = schema.add(
                    column.describe(), SparkTypes.toSpark(partial.types().get(schema.length())));
        }
        return true;
    }

    @Override
    public boolean pushLimit(int rows) {
        if (options.pushDown() && aggregation == null) {
            limit = OptionalLong.of(rows);
        }
        return limit.isPresent();
    }

    @Override
    public Scan build() {
        List<Expression> outputs = aggregation != null
                ? List.of()
                : Arrays.stream(schema.fieldNames())
                        .map(name -> Objects.requireNonNull(row.shown(name)))
                        .toList();
        return new PushedScan(
                new PushedQuery(options, state, row, List.copyOf(conditions), outputs, aggregation, limit),
                schema,
                List.copyOf(pushed));
    }
}
