package dev.asterism.spark.write;

import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.TableTexts;
import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.folder.DriverDatabase;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.folder.SparkContexts;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.extent.StagedExtent;
import dev.asterism.storage.file.StagingFolder;
import dev.asterism.storage.share.Excerpt;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.jspecify.annotations.Nullable;

/**
 * The driver's side of one write. It holds the database's lock from before the first task until the commit. Spark gives
 * it one attempt's extents for each partition; whatever else is in the staging folder is removed with the folder.
 */
public final class StagedWrite {
    private final CatalogOptions options;
    private final TableDefinition table;
    private @Nullable Started started;
    private List<StagedExtent> written = List.of();

    private record Started(DriverDatabase.Lease lease, StagingFolder staging) {}

    /** Makes ready for the rows in the commit's transaction, and starts the change that takes them. */
    public interface Target {
        TableChange open(Transaction transaction, DriverDatabase.Lease lease);
    }

    public StagedWrite(CatalogOptions options, TableDefinition table) {
        this.options = options;
        this.table = table;
    }

    /** Spark's handle on the tasks. {@code afterTasks} runs once they have all succeeded. */
    public Write tasks(Runnable afterTasks) {
        return new Write() {
            @Override
            public String description() {
                return "Asterism: " + table.name();
            }

            @Override
            public BatchWrite toBatch() {
                return new Tasks(afterTasks);
            }
        };
    }

    /** Commits what the tasks wrote, if any ran, with its keys and foreign keys checked. Then lets go of the lock. */
    public synchronized void publish(boolean removesRows, Target target) {
        try {
            Failures.run(() -> {
                DriverDatabase.Lease lease = start().lease();
                lease.commit(removesRows, transaction -> {
                    try (TableChange change = target.open(transaction, lease)) {
                        change.adopt(written);
                        change.finish();
                    }
                });
            });
        } finally {
            end();
        }
    }

    /** Removes what was not committed, and lets go of the lock. */
    public synchronized void end() {
        Started ending = started;
        started = null;
        written = List.of();
        if (ending != null) {
            ending.staging().remove();
            ending.lease().close();
        }
    }

    private synchronized Started start() {
        if (started == null) {
            DriverDatabase.Lease lease = DriverDatabase.of(options).lease(options);
            try {
                started = new Started(lease, lease.newStagingFolder());
            } catch (RuntimeException e) {
                lease.close();
                throw e;
            }
        }
        return started;
    }

    private final class Tasks implements BatchWrite {
        private final Runnable afterTasks;

        Tasks(Runnable afterTasks) {
            this.afterTasks = afterTasks;
        }

        @Override
        public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
            return Failures.reporting(() -> {
                List<WriteExec.Check> checks = table.checks().stream()
                        .map(check -> new WriteExec.Check(
                                check.name(), TableTexts.over(Catalog.empty()).condition(table, check.sql())))
                        .toList();
                Excerpt columns = Excerpt.ofNoRows(table);
                SparkContexts.Moment moment = SparkContexts.now();
                return new TaskWriters(options, start().staging(), columns, checks, moment);
            });
        }

        /** A task's commit shows nothing, so any number of attempts may make one. */
        @Override
        public boolean useCommitCoordinator() {
            return false;
        }

        @Override
        public void commit(WriterCommitMessage[] messages) {
            synchronized (StagedWrite.this) {
                written = Arrays.stream(messages)
                        .flatMap(message -> ((TaskExtents) message).stream())
                        .toList();
            }
            afterTasks.run();
        }

        @Override
        public void abort(WriterCommitMessage[] messages) {
            end();
        }
    }
}
