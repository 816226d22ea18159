package dev.asterism.spark.scan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.spark.folder.SparkContexts;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.spark.type.SparkValues;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.colstats.ColumnStatistics;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Sizes for Spark's choice of joins. The count is of the extents that pruning leaves, so it is never too low. */
record ScanStatistics(OptionalLong numRows, OptionalLong sizeInBytes, Map<NamedReference, ColumnStatistics> columnStats)
        implements Statistics {
    private static final int ROW_OVERHEAD_BYTES = 8;

    private record Estimates(
            OptionalLong distinctCount, OptionalLong nullCount, Optional<Object> min, Optional<Object> max)
            implements ColumnStatistics {}

    static ScanStatistics of(PushedQuery query, StructType schema) {
        List<Part> parts = query.factParts();
        long rows = parts.stream().mapToLong(Part::liveCount).sum();
        if (query.aggregation() != null && query.keyCount() == 0) {
            rows = Math.max(1, parts.size());
        }
        Map<NamedReference, ColumnStatistics> columns = new HashMap<>();
        // Only the cost-based optimizer uses these, and they take a read of every extent.
        if (query.aggregation() == null && Boolean.parseBoolean(SparkContexts.setting("spark.sql.cbo.enabled"))) {
            for (Expression output : query.outputs()) {
                if (output instanceof Expression.Column column) {
                    FlatRow.Field field = query.row().fields().get(column.channel());
                    TableData table =
                            query.state().data(query.row().tableOf(field).id());
                    columns.put(reference(field.name()), estimates(table, field.column(), rows));
                }
            }
        }
        return new ScanStatistics(
                OptionalLong.of(rows), OptionalLong.of(rows * (ROW_OVERHEAD_BYTES + schema.defaultSize())), columns);
    }

    private static Estimates estimates(TableData table, ColumnDefinition column, long rows) {
        dev.asterism.storage.snapshot.ColumnStatistics stored = table.statistics(column.id());
        DataType type = SparkTypes.plain(column.type());
        Function<@Nullable Object, Optional<Object>> bound = value -> type.layout() == Layout.BYTES
                ? Optional.empty()
                : Optional.ofNullable(SparkValues.internal(type, value));
        return new Estimates(
                OptionalLong.of(Math.min(rows, (long) stored.distinctCount())),
                OptionalLong.of(Math.round(stored.nullFraction() * rows)),
                bound.apply(stored.minimum()),
                bound.apply(stored.maximum()));
    }

    /** Spark parses the name. */
    static NamedReference reference(String column) {
        return org.apache.spark.sql.connector.expressions.Expressions.column("`" + column.replace("`", "``") + "`");
    }
}
