package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins by keys; with none, every pair of rows is a candidate. Unless the kind says otherwise, the output is the probe's
 * channels, then the build's. Probe rows keep their order.
 *
 * @param residual a further condition of a match, over the probe's channels and then the build's
 */
public record HashJoinExec(
        JoinKind kind,
        PhysicalPlan probe,
        PhysicalPlan build,
        List<JoinKey> keys,
        @Nullable Expression residual) implements PhysicalPlan {
    @Override
    public List<DataType> types() {
        return switch (kind) {
            case INNER, LEFT, RIGHT, FULL ->
                Stream.concat(probe.types().stream(), build.types().stream()).toList();
            case SEMI, ANTI -> probe.types();
            case RIGHT_SEMI, RIGHT_ANTI -> build.types();
            case MARK, EXISTS ->
                Stream.concat(probe.types().stream(), Stream.of(DataType.BOOLEAN))
                        .toList();
        };
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of(probe, build);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
