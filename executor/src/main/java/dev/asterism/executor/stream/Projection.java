package dev.asterism.executor.stream;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Computes expressions. Bare columns pass through unread. */
public final class Projection implements UnaryOperator<Batch> {
    private final List<Evaluator> evaluators = new ArrayList<>();
    /** Each output's place among the computed columns, followed by the input's. */
    private final int[] channels;

    private Projection(List<Expression> expressions, EvaluationContext context) {
        int computedCount = (int) expressions.stream()
                .filter(expression -> !(expression instanceof Column))
                .count();
        channels = new int[expressions.size()];
        for (int i = 0; i < channels.length; i++) {
            if (expressions.get(i) instanceof Column column) {
                channels[i] = computedCount + column.channel();
            } else {
                channels[i] = evaluators.size();
                evaluators.add(Evaluators.evaluator(expressions.get(i), context));
            }
        }
    }

    public static OperatorFactory open(ProjectExec plan, Run run) {
        return open(plan.expressions(), run.open(plan.input()), run);
    }

    public static OperatorFactory open(List<Expression> expressions, OperatorFactory input, Run run) {
        // A volatile function, such as nextval, must see every row, and in order.
        boolean isStable = expressions.stream().noneMatch(Evaluators::isVolatile);
        return MappingFactory.ofColumns(
                input,
                () -> new Projection(expressions, run.evaluation()),
                channel -> isStable && expressions.get(channel) instanceof Column column ? column.channel() : -1);
    }

    @Override
    public Batch apply(Batch batch) {
        if (evaluators.isEmpty()) {
            return batch.project(channels);
        }
        ColumnSource[] computed = new ColumnSource[evaluators.size()];
        for (int i = 0; i < computed.length; i++) {
            computed[i] = evaluators.get(i).evaluate(batch);
        }
        return Batch.of(batch.rowCount(), computed).beside(batch).project(channels);
    }
}
