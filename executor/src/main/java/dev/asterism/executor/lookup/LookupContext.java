package dev.asterism.executor.lookup;

import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.profile.NodeProfile;
import dev.asterism.storage.snapshot.TableData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What lookups need of their run, beyond what every operator does. */
public interface LookupContext {
    TableData data(long tableId);

    /** A source that is closed with the run, if nobody has closed it by then. */
    LookupSource openExternal(ExternalScanExec rows, List<Integer> keyChannels);

    /** Has the next opening of this very node give rows that are open already. */
    void supply(PhysicalPlan node, OperatorFactory rows);

    /** Null unless the run is measured. */
    @Nullable
    NodeProfile profile(PhysicalPlan node);
}
