package dev.asterism.executor.plan;

import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs some stages to their end, in order, and then gives the rows of a last plan. A stage is a change inside {@code WITH}, or a
 * query with {@code FOR UPDATE}. The plans after it read its rows as a work table. None of them sees what a stage changes.
 */
public record StagesExec(List<Stage> stages, PhysicalPlan result) implements PhysicalPlan {
    /** The rows of a stage, and those of their channels that name rows to claim. */
    public record Stage(PhysicalPlan rows, List<Claim> claims) implements Serializable {}

    /** A channel of row ids. Claims that are not exclusive can be shared. */
    public record Claim(long tableId, int channel, boolean exclusive) implements Serializable {}

    /** The id of a stage's work table. Those of recursions are not negative. */
    public static int workTableId(int stage) {
        return -1 - stage;
    }

    @Override
    public List<DataType> types() {
        return result.types();
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return Stream.concat(stages.stream().map(Stage::rows), Stream.of(result))
                .toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
