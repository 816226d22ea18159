package dev.asterism.executor.stream;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates the rows of a {@link ValuesExec}, a batch at a time. */
public final class ValuesReader implements BatchReader {
    private final ValuesExec plan;
    private final Run run;
    private int nextRow;

    private ValuesReader(ValuesExec plan, Run run) {
        this.plan = plan;
        this.run = run;
    }

    public static OperatorFactory open(ValuesExec plan, Run run) {
        return new ReaderFactory(new ValuesReader(plan, run));
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(run.batchRows(), plan.rows().size() - nextRow);
        if (count == 0) {
            return null;
        }
        List<VectorBuilder> columns = plan.types().stream()
                .map(type -> new VectorBuilder(type.layout(), count))
                .toList();
        for (List<Expression> row : plan.rows().subList(nextRow, nextRow + count)) {
            for (int channel = 0; channel < row.size(); channel++) {
                append(row.get(channel), columns.get(channel));
            }
        }
        nextRow += count;
        return Batch.of(count, columns.stream().map(VectorBuilder::build).toList());
    }

    private void append(Expression value, VectorBuilder column) {
        if (value instanceof Literal literal) {
            Values.append(literal.type(), literal.value(), column);
        } else {
            column.append(
                    Evaluators.evaluator(value, run.evaluation())
                            .evaluate(Batch.of(1))
                            .flatten(),
                    0);
        }
    }

    @Override
    public void close() {}
}
