package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows that a lookup found beside the rows of the {@link LookupJoinExec}'s input that asked for them.
 *
 * @param kind inner, left, semi, anti or exists
 * @param residual a further condition of a match, over the input's channels and then the lookup's
 * @param channels the output, among the channels that a {@link HashJoinExec} of this kind would have
 */
public record LookupMergeExec(
        JoinKind kind,
        List<DataType> inputTypes,
        ParameterizedLookupExec lookup,
        @Nullable Expression residual,
        List<Integer> channels)
        implements PhysicalPlan {

    @Override
    public List<DataType> types() {
        List<DataType> joined = new ArrayList<>(inputTypes);
        joined.addAll(kind == JoinKind.EXISTS ? List.of(DataType.BOOLEAN) : lookup.types());
        return channels.stream().map(joined::get).toList();
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of(lookup);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
