package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that the caller supplies when a run opens: a system table, a file, a batch of parameters, or a table of another database.
 *
 * @param attached what to ask that database for; null for the other kinds
 * @param files what to read of a query's files, or of a system table; null for the other kinds
 */
public record ExternalScanExec(
        String source,
        List<DataType> types,
        @Nullable AttachedRead attached,
        @Nullable FileRead files) implements PhysicalPlan {
    public ExternalScanExec(String source, List<DataType> types) {
        this(source, types, null, null);
    }

    public ExternalScanExec(AttachedRead read) {
        this(
                read.table().toString(),
                read.columns().stream().map(AttachedRead.Column::type).toList(),
                read,
                null);
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
