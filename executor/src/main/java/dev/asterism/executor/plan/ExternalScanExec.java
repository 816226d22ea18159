package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** Rows that the caller supplies by name when a run opens: a system table, a file, a batch of parameters. */
public record ExternalScanExec(String source, List<DataType> types) implements PhysicalPlan {
    @Override
    public List<PhysicalPlan> inputs() {
        return List.of();
    }
}
