package dev.asterism.spark.folder;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.catalog.Catalog;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;

/** What the calling thread's Spark session says. */
public final class SparkContexts {
    private SparkContexts() {}

    /** For expressions of a statement that starts now. */
    public static Moment now() {
        return new Moment(
                ZoneId.of(setting("spark.sql.session.timeZone"), ZoneId.SHORT_IDS),
                Instant.now().truncatedTo(ChronoUnit.MICROS),
                SparkSession.active().sparkContext().sparkUser());
    }

    /** The part of an evaluation context that the driver decides for all tasks. */
    public record Moment(ZoneId timeZone, Instant start, String user) implements Serializable {
        public EvaluationContext context() {
            return new EvaluationContext(List.of(), timeZone, start, user, Catalog.DEFAULT_SCHEMA, cancelFlag()::check);
        }
    }

    /** Stops work once Spark has cancelled the calling thread's task, if it runs one. */
    public static CancelFlag cancelFlag() {
        TaskContext task = TaskContext.get();
        return task == null ? new CancelFlag() : new CancelFlag(task::isInterrupted);
    }

    /** The value of one of Spark's SQL settings. */
    public static String setting(String name) {
        return SparkSession.active().conf().get(name);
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
