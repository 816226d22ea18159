package dev.asterism.engine.file;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Makes the columns of a scan from the batches of one file, and names the row of a value that its column cannot hold. */
final class FileCasts implements UnaryOperator<Batch> {
    private final String source;
    private final EvaluationContext evaluation;
    private final List<String> names = new ArrayList<>();
    private final List<Evaluator> columns = new ArrayList<>();
    private long rowsBefore;

    FileCasts(String source, EvaluationContext evaluation) {
        this.source = source;
        this.evaluation = evaluation;
    }

    /** Adds a column that is a channel of the file's batches, a cast of one, or a constant. */
    void add(String name, Expression value) {
        names.add(name);
        columns.add(Evaluators.evaluator(value, evaluation));
    }

    /** Adds a column whose type does not take the channel's. NULLs fit all the same, so only a value fails. */
    void addRefused(FileColumn column, int channel, SqlState state, String problem) {
        names.add(column.name());
        columns.add(batch -> {
            if (hasValue(batch.column(channel))) {
                throw new AsterismException(state, problem);
            }
            return ConstantVector.ofNull(column.type().layout(), batch.rowCount());
        });
    }

    static boolean hasValue(Vector vector) {
        return IntStream.range(0, vector.size()).anyMatch(row -> !vector.isNull(row));
    }

    @Override
    public Batch apply(Batch batch) {
        List<Vector> vectors = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            try {
                vectors.add(columns.get(column).evaluate(batch));
            } catch (AsterismException failure) {
                throw firstFailure(batch, column).orElse(failure);
            }
        }
        rowsBefore += batch.rowCount();
        return Batch.of(batch.rowCount(), vectors);
    }

    private Optional<AsterismException> firstFailure(Batch batch, int column) {
        for (int row = 0; row < batch.rowCount(); row++) {
            try {
                columns.get(column).evaluate(batch.slice(row, 1));
            } catch (AsterismException failure) {
                String name = names.get(column);
                return Optional.of(failure.saying("%s, row %d, column %s: %s"
                                .formatted(source, rowsBefore + row + 1, name, failure.problem()))
                        .aboutColumn(name));
            }
        }
        return Optional.empty();
    }
}
