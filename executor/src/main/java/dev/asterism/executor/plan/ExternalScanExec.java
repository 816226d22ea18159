package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that the caller supplies when a run opens: a system table, a file, a batch of parameters, or a table of another database.
 *
 * @param attached what to ask that database for; null for the other kinds
 */
public record ExternalScanExec(
        String source, List<DataType> types, @Nullable AttachedRead attached) implements PhysicalPlan {
    public ExternalScanExec(String source, List<DataType> types) {
        this(source, types, null);
    }

    public ExternalScanExec(AttachedRead read) {
        this(
                read.table().toString(),
                read.columns().stream().map(AttachedRead.Column::type).toList(),
                read);
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of();
    }
}
