package dev.asterism.spark.write;

import dev.asterism.executor.plan.WriteExec;
import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.folder.ProcessResources;
import dev.asterism.spark.folder.SparkContexts;
import dev.asterism.storage.file.StagingFolder;
import dev.asterism.storage.share.Excerpt;
import dev.asterism.storage.share.StagingWriter;
import dev.asterism.storage.table.TableState;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;

/** What a task needs to write a table's rows. */
record TaskWriters(
        CatalogOptions options,
        StagingFolder staging,
        Excerpt table,
        List<WriteExec.Check> checks,
        SparkContexts.Moment moment)
        implements DataWriterFactory {
    @Override
    public DataWriter<InternalRow> createWriter(int partition, long task) {
        return Failures.reporting(() -> {
            TableState empty = ProcessResources.folder(options.path()).open(table);
            return new TaskWriter(
                    empty.definition(),
                    checks,
                    moment.context(),
                    new StagingWriter(staging, empty, options.storeOptions()));
        });
    }
}
