package dev.asterism.engine.execution;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.EarlyRows;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values that become the columns of a {@code PIVOT}, in the snapshot that its statement will read. */
final class PivotValues implements EarlyRows {
    private final Execution execution;
    private boolean anyRead;

    PivotValues(Execution execution) {
        this.execution = execution;
    }

    @Override
    public List<List<@Nullable Object>> read(PhysicalPlan plan, Syntax statement) {
        anyRead = true;
        List<DataType> types = plan.types();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (BatchReader reader = execution.runs().open(plan, statement)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    List<@Nullable Object> values = new ArrayList<>();
                    for (DataType type : types) {
                        values.add(Values.read(type, batch.flatColumn(values.size()), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    @Override
    public boolean anyRead() {
        return anyRead;
    }
}
