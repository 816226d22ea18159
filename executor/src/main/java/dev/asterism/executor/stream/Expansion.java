package dev.asterism.executor.stream;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.function.ResolvedFunction;
import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.ConcealedSet;
import dev.asterism.executor.kernel.SetKernel;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.ExpandExec;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an {@link ExpandExec}. The input's columns are repeated by a selection, and so are not read. */
public final class Expansion implements OperatorFactory {
    private final ExpandExec node;
    private final OperatorFactory input;
    private final Run run;

    private Expansion(ExpandExec node, OperatorFactory input, Run run) {
        this.node = node;
        this.input = input;
        this.run = run;
    }

    public static OperatorFactory open(ExpandExec node, Run run) {
        return new Expansion(node, run.open(node.input()), run);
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
        private final OpenSet[] sets =
                node.calls().stream().map(call -> new OpenSet(call, run)).toArray(OpenSet[]::new);
        private final int[] origins = new int[run.batchRows()];
        private final boolean isPlain = sets.length == 1 && !node.numbered() && !node.keepsEmpty();
        private Batch batch = Batch.empty();
        private int row;
        /** The rows given so far for the current input row, which has started if there are any. */
        private long given;

        private int largestSize;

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
                row = 0;
                for (OpenSet set : sets) {
                    set.load(next);
                }
            }
            for (OpenSet set : sets) {
                set.startColumns(largestSize);
            }
            VectorBuilder numbers = node.numbered() ? new VectorBuilder(Layout.LONG, largestSize) : null;
            int size = 0;
            while (row < batch.rowCount() && size < origins.length) {
                if (isPlain && given == 0) {
                    row = sets[0].kernel.appendWhole(sets[0].arguments, row, origins, sets[0].columns);
                    size = sets[0].columns[0].size();
                }
                if (row < batch.rowCount() && size < origins.length) {
                    size = expandRow(size, numbers);
                }
            }
            largestSize = Math.max(largestSize, size);
            List<FlatVector> columns = new ArrayList<>();
            for (OpenSet set : sets) {
                Arrays.stream(set.columns).forEach(column -> columns.add(column.build()));
            }
            if (numbers != null) {
                columns.add(numbers.build());
            }
            return batch.select(origins, size).beside(Batch.of(size, columns));
        }

        /** Adds what fits of the current input row's sets to so many rows, and returns how many there are then. */
        private int expandRow(int size, @Nullable VectorBuilder numbers) {
            int room = origins.length - size;
            int count = 0;
            for (OpenSet set : sets) {
                if (given == 0) {
                    set.start(row);
                }
                count = Math.max(count, set.append(room));
            }
            int end = size + (count == 0 && given == 0 && node.keepsEmpty() ? 1 : count);
            for (OpenSet set : sets) {
                set.fillTo(end);
            }
            for (int i = size; numbers != null && i < end; i++) {
                if (count == 0) {
                    numbers.appendNull();
                } else {
                    numbers.appendLong(given + i - size + 1);
                }
            }
            Arrays.fill(origins, size, end, row);
            given += count;
            if (count < room) {
                given = 0;
                row++;
            }
            return end;
        }
    }

    /** One call, with its arguments for the input's batch and its columns for the output's. */
    private static final class OpenSet {
        private final SetKernel kernel;
        private final boolean strict;
        private final List<Evaluator> evaluators;
        private final List<DataType> types;
        private final VectorBuilder[] columns;
        private Arguments arguments = Arguments.of(0);
        private boolean ended;

        OpenSet(SetCall call, Run run) {
            ResolvedFunction function = FunctionCatalog.resolve(call.asCall());
            SetKernel plain = function.setKernel(run.evaluation());
            String source = call.concealedIn();
            kernel = source == null ? plain : new ConcealedSet(plain, source);
            strict = function.isStrict();
            evaluators = call.arguments().stream()
                    .map(argument -> Evaluators.evaluator(argument, run.evaluation()))
                    .toList();
            types = call.columns();
            columns = new VectorBuilder[types.size()];
        }

        void load(Batch batch) {
            arguments = Arguments.of(
                    batch.rowCount(),
                    evaluators.stream().map(each -> each.evaluate(batch)).toArray(Vector[]::new));
        }

        void startColumns(int expectedRows) {
            Arrays.setAll(columns, i -> new VectorBuilder(types.get(i).layout(), expectedRows));
        }

        void start(int row) {
            ended = strict && arguments.anyNull(row);
            if (!ended) {
                kernel.start(arguments, row);
            }
        }

        int append(int room) {
            int count = ended ? 0 : kernel.append(room, columns);
            ended = count < room;
            return count;
        }

        void fillTo(int size) {
            while (columns[0].size() < size) {
                for (VectorBuilder column : columns) {
                    column.appendNull();
                }
            }
        }
    }
}
