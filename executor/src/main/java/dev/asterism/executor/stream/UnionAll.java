package dev.asterism.executor.stream;

import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The morsels of each input in turn. */
public final class UnionAll implements OperatorFactory {
    private final List<OperatorFactory> inputs;
    /** For each input, the number of morsels in it and in those before it. */
    private final int[] ends;

    private UnionAll(List<OperatorFactory> inputs) {
        this.inputs = inputs;
        ends = inputs.stream().mapToInt(OperatorFactory::morselCount).toArray();
        for (int i = 1; i < ends.length; i++) {
            ends[i] += ends[i - 1];
        }
    }

    public static OperatorFactory open(UnionAllExec plan, Run run) {
        return of(plan.inputs().stream().map(run::open).toList());
    }

    public static OperatorFactory of(List<OperatorFactory> inputs) {
        return new UnionAll(inputs);
    }

    @Override
    public int morselCount() {
        return ends[ends.length - 1];
    }

    @Override
    public Operator newOperator() {
        List<Operator> operators =
                inputs.stream().map(OperatorFactory::newOperator).toList();
        return new Operator() {
            private int current;

            @Override
            public void start(int morsel) {
                while (morsel >= ends[current]) {
                    current++;
                }
                operators.get(current).start(current == 0 ? morsel : morsel - ends[current - 1]);
            }

            @Override
            public @Nullable Batch next() {
                return operators.get(current).next();
            }
        };
    }

    @Override
    public void close() {
        inputs.forEach(OperatorFactory::close);
    }
}
