package dev.asterism.spark.table;

import com.google.protobuf.ByteString;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.TableTexts;
import dev.asterism.spark.folder.SparkContexts;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.spark.type.SparkValues;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Values;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.expressions.Literal;
import org.jspecify.annotations.Nullable;

/**
 * Spark itself puts a value in the place of {@code DEFAULT}, and takes only constants. So each default is evaluated
 * here, as of the statement's start. One that differs from row to row becomes an expression that Spark refuses, quoting it.
 */
final class ColumnDefaults {
    private ColumnDefaults() {}

    static @Nullable ColumnDefaultValue of(ColumnDefinition column) {
        DataType type = SparkTypes.plain(column.type());
        if (column.identity() != null) {
            return refusal(type, "Spark cannot number an identity column; give its values");
        }
        if (column.defaultSql() == null) {
            return null;
        }
        try {
            Expression value = SparkTypes.shown(TableTexts.over(Catalog.empty()).defaultValue(column));
            if (Evaluators.isVolatile(value)) {
                return refusal(type, "Spark cannot use a default that differs from row to row; give the values");
            }
            Object constant = Evaluators.constant(value, SparkContexts.now().context());
            if (Values.isInfinite(constant)) {
                return refusal(type, "Spark has no infinite dates; give the values");
            }
            return defaultValue(sql(type, constant), type, constant);
        } catch (AsterismException e) {
            return refusal(type, "the default fails with SQLSTATE " + e.state().code());
        }
    }

    private static ColumnDefaultValue refusal(DataType type, String reason) {
        return defaultValue("raise_error('" + reason + "')", type, null);
    }

    private static ColumnDefaultValue defaultValue(String sql, DataType type, @Nullable Object value) {
        return new ColumnDefaultValue(sql, new Constant(SparkValues.internal(type, value), SparkTypes.toSpark(type)));
    }

    /** Text that means the same whatever the session's time zone and rules for escapes. */
    private static String sql(DataType type, @Nullable Object value) {
        if (value instanceof Instant instant) {
            return "timestamp_micros(%dL)".formatted(Values.micros(instant));
        }
        if (value instanceof String text && !text.matches("[\\w .,:/-]*")) {
            return "CAST(X'%s' AS STRING)".formatted(HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)));
        }
        if (value instanceof ByteString bytes) {
            return "X'%s'".formatted(HexFormat.of().formatHex(bytes.toByteArray()));
        }
        // Spark reads a year before 0001 in ISO's spelling, with a sign, and not with BC.
        String text = value == null
                ? "NULL"
                : "'%s'"
                        .formatted(
                                value instanceof Temporal
                                        ? value
                                        : ValueFormatter.of(type, ZoneOffset.UTC)
                                                .format(value));
        return "CAST(%s AS %s)".formatted(text, SparkTypes.toSpark(type).sql());
    }

    /** A value in Spark's internal form. */
    private record Constant(@Nullable Object value, org.apache.spark.sql.types.DataType dataType)
            implements Literal<Object> {}
}
