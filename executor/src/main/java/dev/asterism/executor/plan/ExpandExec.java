package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * Repeats each input row for each row of its sets: the input's channels, then the columns of each call. The sets stand
 * side by side, and those that end early are filled with NULLs.
 *
 * @param numbered whether a last channel counts the rows of each input row, from 1
 * @param keepsEmpty whether an input row whose sets are all empty stays, beside NULLs
 */
public record ExpandExec(PhysicalPlan input, List<SetCall> calls, boolean numbered, boolean keepsEmpty)
        implements PhysicalPlan {
    @Override
    public List<DataType> types() {
        List<DataType> types = new ArrayList<>(input.types());
        calls.forEach(call -> types.addAll(call.columns()));
        if (numbered) {
            types.add(DataType.BIGINT);
        }
        return types;
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of(input);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
