package dev.asterism.engine.command;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts the columns of a file that has types of its own to those of a table, as {@code INSERT} would. */
final class FileCasts {
    private final String source;
    private final List<ColumnDefinition> targets;
    private final List<Evaluator> casts = new ArrayList<>();
    private final boolean needed;

    FileCasts(String source, List<FileColumn> columns, List<ColumnDefinition> targets, EvaluationContext evaluation) {
        this.source = source;
        this.targets = targets;
        this.needed = IntStream.range(0, columns.size())
                .anyMatch(i -> !columns.get(i).type().equals(targets.get(i).type()));
        for (int i = 0; needed && i < columns.size(); i++) {
            Expression value = new Expression.Column(i, columns.get(i).type());
            DataType type = targets.get(i).type();
            try {
                casts.add(Evaluators.evaluator(
                        value.type().equals(type) ? value : new Expression.Cast(value, type, true), evaluation));
            } catch (AsterismException failure) {
                throw located(failure, "", i);
            }
        }
    }

    BatchReader applyTo(BatchReader rows) {
        return !needed
                ? rows
                : new BatchReader() {
                    private long rowsBefore;

                    @Override
                    public @Nullable Batch next() {
                        Batch batch = rows.next();
                        if (batch == null) {
                            return null;
                        }
                        Batch converted = convert(batch, rowsBefore);
                        rowsBefore += batch.rowCount();
                        return converted;
                    }

                    @Override
                    public void close() {
                        rows.close();
                    }
                };
    }

    private Batch convert(Batch batch, long rowsBefore) {
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < casts.size(); column++) {
            try {
                columns.add(casts.get(column).evaluate(batch));
            } catch (AsterismException failure) {
                throw firstFailure(batch, column, rowsBefore).orElse(failure);
            }
        }
        return Batch.of(batch.rowCount(), columns);
    }

    private Optional<AsterismException> firstFailure(Batch batch, int column, long rowsBefore) {
        for (int row = 0; row < batch.rowCount(); row++) {
            try {
                casts.get(column).evaluate(batch.slice(row, 1));
            } catch (AsterismException failure) {
                return Optional.of(located(failure, ", row " + (rowsBefore + row + 1), column));
            }
        }
        return Optional.empty();
    }

    private AsterismException located(AsterismException failure, String row, int column) {
        String name = targets.get(column).name();
        return failure.saying("%s%s, column %s: %s".formatted(source, row, name, failure.problem()))
                .aboutColumn(name);
    }
}
