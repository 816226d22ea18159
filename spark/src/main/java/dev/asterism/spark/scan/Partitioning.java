package dev.asterism.spark.scan;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.spark.folder.DriverDatabase;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.folder.SparkContexts;
import dev.asterism.storage.share.SharedState;
import dev.asterism.storage.table.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;

/** Cuts the fact's extents into a share for each task. Every task builds the arms anew, so shares are few and large. */
record Partitioning(PushedQuery query, PhysicalPlan plan, Set<Long> dimensions)
        implements org.apache.spark.sql.connector.read.Batch {
    @Override
    public InputPartition[] planInputPartitions() {
        return Failures.reporting(() -> {
            return shares(query.factParts()).stream()
                    .map(share -> new Share(
                            plan, query.state().excerpt(query.row().fact().id(), share)))
                    .toArray(InputPartition[]::new);
        });
    }

    /** Runs of neighbours with about as many rows each. There is one even of no rows, to give {@code COUNT} its zero. */
    private List<List<Part>> shares(List<Part> parts) {
        long total = parts.stream().mapToLong(Part::liveCount).sum();
        int most = query.options().partitionRows();
        long count = Math.max(SparkContexts.parallelism(), (total + most - 1) / most);
        List<List<Part>> shares = new ArrayList<>();
        List<Part> share = new ArrayList<>();
        long before = 0;
        long shareRows = 0;
        for (Part part : parts) {
            boolean pastItsEnd = before + part.liveCount() / 2.0 > (double) total * (shares.size() + 1) / count;
            if (!share.isEmpty() && (pastItsEnd || shareRows + part.liveCount() > most)) {
                shares.add(share);
                share = new ArrayList<>();
                shareRows = 0;
            }
            share.add(part);
            before += part.liveCount();
            shareRows += part.liveCount();
        }
        shares.add(share);
        return shares;
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        DriverDatabase.of(query.options()).noteReading();
        SharedState state = query.state();
        return new ShareReaders(
                query.options().path(),
                dimensions.stream()
                        .map(id -> state.excerpt(id, state.parts(id)))
                        .toList(),
                query.types(),
                query.keyCount(),
                SparkContexts.now());
    }
}
