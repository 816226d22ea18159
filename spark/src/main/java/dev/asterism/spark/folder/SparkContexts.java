package dev.asterism.spark.folder;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.storage.catalog.Catalog;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.Utils;

/** What the calling thread's Spark session says. */
public final class SparkContexts {
    private SparkContexts() {}

    /** For expressions of a statement that starts now. */
    public static Moment now() {
        return new Moment(
                ZoneId.of(SQLConf.get().sessionLocalTimeZone(), ZoneId.SHORT_IDS),
                Instant.now().truncatedTo(ChronoUnit.MICROS),
                Utils.getCurrentUserName());
    }

    /** The part of an evaluation context that the driver decides for all tasks. */
    public record Moment(ZoneId timeZone, Instant start, String user) implements Serializable {
        public EvaluationContext context() {
            return new EvaluationContext(List.of(), timeZone, start, user, Catalog.DEFAULT_SCHEMA, () -> {});
        }
    }

    /** How many tasks can run at once. */
    public static int parallelism() {
        return SparkSession.active().sparkContext().defaultParallelism();
    }

    /** The query that this thread is running, if any. */
    static OptionalLong execution() {
        String id = SparkSession.active().sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        return id == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(id));
    }

    static boolean hasEnded(long execution) {
        return SQLExecution.getQueryExecution(execution) == null;
    }
}
