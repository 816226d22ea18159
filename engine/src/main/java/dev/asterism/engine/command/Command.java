package dev.asterism.engine.command;

import dev.asterism.engine.client.ClientTypes;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.HeldRows;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.planner.OutputColumn;
import dev.asterism.planner.statement.SessionStatement;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;

/** One statement, ready to run. It is made for one call of a session. */
public sealed interface Command {
    /** What the statement takes and gives, found without running it. */
    default Shape describe(Execution execution) {
        return new Shape(List.of(), List.of());
    }

    /** The columns of a statement's rows, if it gives any, and the type of each {@code ?}. */
    record Shape(List<OutputColumn> columns, List<DataType> parameterTypes) {}

    /** Rows that may read the execution's snapshot until they are closed. */
    record Answer(List<OutputColumn> columns, List<ResultColumn> shown, BatchReader rows) {
        public Answer(List<OutputColumn> columns, BatchReader rows) {
            this(columns, ClientTypes.of(columns), rows);
        }
    }

    /** Gives rows and changes nothing. */
    non-sealed interface Read extends Command {
        Answer run(Execution execution);
    }

    /** Reads as a {@link Read} does, and sends the rows elsewhere. */
    non-sealed interface Export extends Command {
        /** Returns how many rows it sent. */
        long run(Execution execution);
    }

    /** Changes rows or definitions, in a transaction that undoes it all if it fails. It may be run again. */
    non-sealed interface Write extends Command {
        /** Returns how many rows it changed. */
        long run(Execution execution);

        /** Runs once for each row of parameters, and returns each run's count. */
        default long[] runBatch(Execution execution, List<List<TypedValue>> parameterRows) {
            long[] counts = new long[parameterRows.size()];
            for (int row = 0; row < counts.length; row++) {
                try (Execution single = execution.withParameters(parameterRows.get(row))) {
                    counts[row] = run(single);
                }
            }
            return counts;
        }
    }

    /** What a write changed, and the columns of the rows that it gives. */
    record Written(long count, List<OutputColumn> columns) {}

    /** What each run of a batch changed, and all of them together. */
    record WrittenBatch(List<Long> counts, Written all) {}

    /** Changes rows as a {@link Write} does, and answers with rows. */
    non-sealed interface WriteAndAnswer extends Command {
        /** Adds the rows, which need no snapshot, to {@code rows}. */
        Written run(Execution execution, HeldRows rows);

        /** Runs once for each row of parameters. */
        default WrittenBatch runBatch(Execution execution, List<List<TypedValue>> parameterRows, HeldRows rows) {
            List<Long> counts = new ArrayList<>();

            List<OutputColumn> columns = List.of();
            for (List<TypedValue> parameters : parameterRows) {
                try (Execution single = execution.withParameters(parameters)) {
                    Written written = run(single, rows);
                    if (!columns.isEmpty() && !columns.equals(written.columns())) {
                        throw AsterismException.unsupported("a batch whose runs return different types");
                    }
                    columns = written.columns();
                    counts.add(written.count());
                }
            }
            return new WrittenBatch(
                    counts,
                    new Written(counts.stream().mapToLong(Long::longValue).sum(), columns));
        }
    }

    /** Is about the session's prepared statements or cursors, so the session runs it by itself. */
    record OfSession(SessionStatement statement) implements Command {}

    /** Acts on the session or the store, apart from any transaction's data. */
    non-sealed interface Control extends Command {
        void run(SessionState session, CancelFlag cancel);
    }
}
