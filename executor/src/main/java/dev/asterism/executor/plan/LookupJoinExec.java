package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins by looking up the distinct keys of each batch of its input. A NULL key matches nothing.
 *
 * @param keys between the input's channels and the lookup's, in the order of the lookup's key columns
 * @param limit null if the run must not turn to a hash join
 */
public record LookupJoinExec(
        PhysicalPlan input,
        List<JoinKey> keys,
        LookupMergeExec merge,
        @Nullable Limit limit) implements PhysicalPlan {

    /**
     * When lookups stop paying.
     *
     * @param inputRows an input with more rows than this is joined by hashing
     * @param tableRows about how many rows of the table that join would meet
     */
    public record Limit(long inputRows, long tableRows) implements Serializable {}

    @Override
    public List<DataType> types() {
        return merge.types();
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of(input, merge);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
