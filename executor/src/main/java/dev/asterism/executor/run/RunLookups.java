package dev.asterism.executor.run;

import dev.asterism.executor.lookup.LookupContext;
import dev.asterism.executor.lookup.LookupSource;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.profile.NodeProfile;
import dev.asterism.executor.profile.Profile;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.FlatVector;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run's {@link LookupContext}. */
final class RunLookups implements LookupContext {
    private final Bindings bindings;
    private final RunResources resources;
    private final @Nullable Profile profile;
    private volatile @Nullable IdentityHashMap<PhysicalPlan, OperatorFactory> supplied;

    RunLookups(Bindings bindings, RunResources resources, @Nullable Profile profile) {
        this.bindings = bindings;
        this.resources = resources;
        this.profile = profile;
    }

    @Override
    public TableData data(long tableId) {
        return bindings.snapshot().data(tableId);
    }

    @Override
    public LookupSource openExternal(ExternalScanExec rows, List<Integer> keyChannels) {
        LookupSource source = bindings.lookups().open(rows, keyChannels);
        BatchReader tracked = resources.track(new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return source.next();
            }

            @Override
            public void close() {
                source.close();
            }
        });
        return new LookupSource() {
            @Override
            public void start(List<FlatVector> keys) {
                source.start(keys);
            }

            @Override
            public @Nullable Batch next() {
                return tracked.next();
            }

            @Override
            public void stop() {
                source.stop();
            }

            @Override
            public void close() {
                tracked.close();
            }
        };
    }

    @Override
    public synchronized void supply(PhysicalPlan node, OperatorFactory rows) {
        IdentityHashMap<PhysicalPlan, OperatorFactory> waiting = supplied == null ? new IdentityHashMap<>() : supplied;
        waiting.put(node, rows);
        supplied = waiting;
    }

    /** The rows that were supplied for a node, once; null for any other node. */
    @Nullable
    OperatorFactory take(PhysicalPlan node) {
        IdentityHashMap<PhysicalPlan, OperatorFactory> waiting = supplied;
        if (waiting == null) {
            return null;
        }
        synchronized (this) {
            return waiting.remove(node);
        }
    }

    @Override
    public @Nullable NodeProfile profile(PhysicalPlan node) {
        return profile == null ? null : profile.of(node);
    }
}
