package dev.asterism.spark.write;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.executor.write.RowChecks;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.type.SparkTypes;
import dev.asterism.spark.type.SparkValues;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.share.StagingWriter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** Turns one attempt's rows into extents in a folder of its own. Values are fitted and checked as an {@code INSERT}'s are. */
final class TaskWriter implements DataWriter<InternalRow> {
    private static final int BATCH_ROWS = 8192;
    private static final long BATCH_BYTES = 8 << 20;

    private final TableDefinition table;
    private final DataType[] plainTypes;
    private final Evaluator[] assignments;
    private final RowChecks checks;
    private final StagingWriter extents;
    private final VectorBuilder[] waiting;
    private final int[] ofAnyLength;

    TaskWriter(TableDefinition table, List<WriteExec.Check> checks, EvaluationContext context, StagingWriter extents) {
        this.table = table;
        this.checks = new RowChecks(table, checks, context);
        this.extents = extents;
        int width = table.columns().size();
        plainTypes = new DataType[width];
        assignments = new Evaluator[width];
        waiting = new VectorBuilder[width];
        for (int channel = 0; channel < width; channel++) {
            DataType stored = table.columns().get(channel).type();
            plainTypes[channel] = SparkTypes.plain(stored);
            Expression given = new Expression.Column(channel, plainTypes[channel]);
            assignments[channel] = Evaluators.evaluator(SparkTypes.stored(given, stored), context);
        }
        ofAnyLength = IntStream.range(0, width)
                .filter(channel -> plainTypes[channel].layout() == Layout.BYTES)
                .toArray();
        startBatch();
    }

    private void startBatch() {
        Arrays.setAll(waiting, channel -> new VectorBuilder(plainTypes[channel].layout(), BATCH_ROWS));
    }

    @Override
    public void write(InternalRow row) {
        for (int channel = 0; channel < waiting.length; channel++) {
            try {
                SparkValues.append(plainTypes[channel], row, channel, waiting[channel]);
            } catch (AsterismException e) {
                throw Failures.reported(inColumn(channel, e));
            }
        }
        long bytes = 0;
        for (int channel : ofAnyLength) {
            bytes += waiting[channel].retainedBytes();
        }
        if (waiting[0].size() == BATCH_ROWS || bytes > BATCH_BYTES + 8L * BATCH_ROWS * ofAnyLength.length) {
            Failures.run(this::flush);
        }
    }

    private void flush() {
        int count = waiting[0].size();
        if (count == 0) {
            return;
        }
        Batch given =
                Batch.of(count, Arrays.stream(waiting).map(VectorBuilder::build).toList());
        List<FlatVector> stored = new ArrayList<>();
        for (int channel = 0; channel < waiting.length; channel++) {
            try {
                stored.add(assignments[channel].evaluate(given).flatten());
            } catch (AsterismException e) {
                throw inColumn(channel, e);
            }
        }
        checks.verify(Batch.of(count, stored));
        extents.append(stored, count);
        startBatch();
    }

    private AsterismException inColumn(int channel, AsterismException failure) {
        return new AsterismException(
                failure.state(),
                "%s, in column \"%s\" of table \"%s\""
                        .formatted(
                                failure.getMessage(),
                                table.columns().get(channel).name(),
                                table.name()),
                failure);
    }

    @Override
    public WriterCommitMessage commit() {
        return Failures.reporting(() -> {
            flush();
            return new TaskExtents(extents.finish());
        });
    }

    @Override
    public void abort() {
        close();
    }

    @Override
    public void close() {
        extents.close();
    }
}
