package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;

/**
 * Inserts its input into a table, all of it or none, and gives one row: how many rows that was.
 *
 * @param input every column of the table, in its order and of its type
 */
public record WriteExec(PhysicalPlan input, long tableId, String tableName, List<Check> checks)
        implements PhysicalPlan {
    /** A condition over the input that no row may make false. */
    public record Check(String name, Expression condition) implements Serializable {}

    @Override
    public List<DataType> types() {
        return List.of(DataType.BIGINT);
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of(input);
    }
}
