package dev.asterism.spark.write;

import dev.asterism.storage.extent.StagedExtent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** What one task wrote. It is no record, which Spark's Kryo could not send. */
final class TaskExtents implements WriterCommitMessage {
    private static final long serialVersionUID = 1L;

    private final StagedExtent[] extents;

    TaskExtents(List<StagedExtent> extents) {
        this.extents = extents.toArray(StagedExtent[]::new);
    }

    Stream<StagedExtent> stream() {
        return Arrays.stream(extents);
    }
}
