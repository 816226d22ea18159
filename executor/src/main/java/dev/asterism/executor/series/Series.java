package dev.asterism.executor.series;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SeriesExec;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a {@link SeriesExec}. A row with a NULL among its arguments has an empty series. */
public final class Series implements OperatorFactory {
    private final SeriesExec node;
    private final OperatorFactory input;
    private final Run run;

    private Series(SeriesExec node, OperatorFactory input, Run run) {
        this.node = node;
        this.input = input;
        this.run = run;
    }

    public static OperatorFactory open(SeriesExec node, Run run) {
        return new Series(node, run.open(node.input()), run);
    }

    @Override
    public int morselCount() {
        return input.morselCount();
    }

    @Override
    public Operator newOperator() {
        return new Expander();
    }

    @Override
    public void close() {
        input.close();
    }

    private final class Expander implements Operator {
        private final Operator source = input.newOperator();
        private final DataType type = node.start().type();
        private final List<Evaluator> evaluators = Stream.of(node.start(), node.stop(), node.step())
                .map(argument -> Evaluators.evaluator(argument, run.evaluation()))
                .toList();
        private final Progression progression = type.kind().isExact() && type.layout() == Layout.LONG
                ? new IntegerProgression()
                : new SteppedProgression(
                        type, node.step().type(), run.evaluation().timeZone());
        private final int[] origins = new int[run.batchRows()];
        private Batch batch = Batch.empty();
        private List<FlatVector> arguments = List.of();
        private int row;
        private boolean started;

        @Override
        public void start(int morsel) {
            source.start(morsel);
        }

        @Override
        public @Nullable Batch next() {
            if (row == batch.rowCount()) {
                Batch next = source.next();
                if (next == null || next.rowCount() == 0) {
                    return next;
                }
                batch = next;
                arguments = evaluators.stream()
                        .map(evaluator -> evaluator.evaluate(next).flatten())
                        .toList();
                row = 0;
            }
            VectorBuilder values = new VectorBuilder(type.layout(), started ? origins.length : 0);
            while (row < batch.rowCount() && values.size() < origins.length) {
                expandRow(values);
            }
            return batch.select(origins, values.size()).beside(Batch.of(values.size(), values.build()));
        }

        private void expandRow(VectorBuilder values) {
            if (!started && arguments.stream().noneMatch(argument -> argument.isNull(row))) {
                progression.start(arguments.get(0), arguments.get(1), arguments.get(2), row);
                started = true;
            }
            if (started) {
                int from = values.size();
                int room = origins.length - from;
                started = progression.append(room, values) == room;
                Arrays.fill(origins, from, values.size(), row);
            }
            if (!started) {
                row++;
            }
        }
    }
}
