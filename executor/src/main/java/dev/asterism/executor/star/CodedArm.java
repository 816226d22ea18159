package dev.asterism.executor.star;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.join.BuildSide;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Cutoff;
import dev.asterism.executor.pipeline.KeyCodes;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.StoredInput;
import dev.asterism.executor.pipeline.StoredInput.Joined;
import dev.asterism.executor.pipeline.StoredInput.Origin;
import dev.asterism.executor.pipeline.StoredInput.Stored;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.StarJoinExec.Arm;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** An arm as the set of its keys, and a code for each that stands for the columns that are read. See {@link ArmCoder}. */
final class CodedArm implements BuildSide {
    private final JoinKind kind;
    private final int keyChannel;
    private final List<DataType> supplied;
    private final KeySet keys;
    private final @Nullable KeyCodes codes;
    private final List<Integer> read;
    private final Reservation memory;

    /** The codes have a column for each channel that is read, and are null if none is. Takes over the reservation. */
    CodedArm(Arm arm, KeySet keys, @Nullable KeyCodes codes, List<Integer> read, Reservation memory) {
        kind = arm.kind();
        keyChannel = arm.keys().get(0).probeChannel();
        supplied = arm.suppliesColumns() ? arm.plan().types() : List.of();
        this.keys = keys;
        this.codes = codes;
        this.read = read;
        this.memory = memory;
    }

    @Override
    public boolean rulesOutEveryRow() {
        return keys.size() == 0 && kind != JoinKind.LEFT;
    }

    @Override
    public KeySet valuesOf(int key) {
        return keys;
    }

    @Override
    public OperatorFactory join(
            OperatorFactory probe, List<DataType> probeTypes, PhysicalPlan source, @Nullable Expression residual) {
        if (residual != null) {
            throw new IllegalArgumentException("an arm is joined on its key alone");
        }
        return new Join(probe, probeTypes.size(), kind == JoinKind.LEFT || probe.restrict(keyChannel, keys));
    }

    @Override
    public void close() {
        memory.close();
    }

    private Batch matching(Batch probe) {
        LongVector values = (LongVector) probe.flatColumn(keyChannel);
        int[] rows = new int[probe.rowCount()];
        int kept = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[kept] = row;
            kept += values.isNull(row) ? 0 : ~keys.rankOf(values.values()[row]) >>> 31;
        }
        return kept == rows.length ? probe : probe.select(rows, kept);
    }

    private final class Join implements OperatorFactory {
        private final OperatorFactory probe;
        private final int probeWidth;
        private final boolean keepsEveryRow;

        /** Stand in for the columns that nobody reads. */
        private final FlatVector[] nulls = supplied.stream()
                .map(type -> ConstantVector.ofNull(type.layout(), 1).value())
                .toArray(FlatVector[]::new);

        Join(OperatorFactory probe, int probeWidth, boolean keepsEveryRow) {
            this.probe = probe;
            this.probeWidth = probeWidth;
            this.keepsEveryRow = keepsEveryRow;
        }

        @Override
        public int morselCount() {
            return probe.morselCount();
        }

        @Override
        public Operator newOperator() {
            Operator input = probe.newOperator();
            return new Operator() {
                @Override
                public void start(int morsel) {
                    input.start(morsel);
                }

                @Override
                public @Nullable Batch next() {
                    Batch batch = input.next();
                    return batch == null || batch.rowCount() == 0
                            ? batch
                            : widen(keepsEveryRow ? batch : matching(batch));
                }
            };
        }

        private Batch widen(Batch rows) {
            Lookup lookup = codes == null ? null : new Lookup(rows, codes);
            ColumnSource[] columns = new ColumnSource[nulls.length];
            for (int channel = 0; channel < columns.length; channel++) {
                int column = read.indexOf(channel);
                columns[channel] = lookup == null || column < 0
                        ? new ConstantVector(nulls[channel], rows.rowCount())
                        : new LateColumn(lookup, column);
            }
            return rows.beside(Batch.of(rows.rowCount(), columns));
        }

        @Override
        public boolean restrict(int channel, KeySet others) {
            return channel < probeWidth && probe.restrict(channel, others);
        }

        @Override
        public IntUnaryOperator visitBestFirst(int channel, Cutoff cutoff) {
            return channel < probeWidth ? probe.visitBestFirst(channel, cutoff) : IntUnaryOperator.identity();
        }

        @Override
        public @Nullable StoredInput stored() {
            StoredInput input = keepsEveryRow ? probe.stored() : null;
            return input == null ? null : new StoredInput(input.scan(), channel -> origin(input, channel));
        }

        private @Nullable Origin origin(StoredInput input, int channel) {
            if (channel < probeWidth) {
                return input.origin(channel);
            }
            return codes != null && input.origin(keyChannel) instanceof Stored key
                    ? new Joined(key.channel(), codes, read.indexOf(channel - probeWidth))
                    : null;
        }

        @Override
        public void close() {
            probe.close();
            CodedArm.this.close();
        }
    }

    /** Finds a batch's codes when the first of the arm's columns is read. */
    private final class Lookup {
        private final Batch probe;
        private final KeyCodes dimension;
        private int @Nullable [] found;

        Lookup(Batch probe, KeyCodes dimension) {
            this.probe = probe;
            this.dimension = dimension;
        }

        Vector column(int column) {
            if (found == null) {
                LongVector values = (LongVector) probe.flatColumn(keyChannel);
                found = new int[probe.rowCount()];
                dimension.find(values.values(), found.length, found);
                for (int row = 0; values.mayHaveNulls() && row < found.length; row++) {
                    found[row] = values.isNull(row) ? 0 : found[row];
                }
            }
            return new DictionaryVector(dimension.column(column), found, found.length, null);
        }
    }

    private record LateColumn(Lookup lookup, int column) implements ColumnSource {
        @Override
        public Vector load() {
            return lookup.column(column);
        }

        @Override
        public Vector gather(int[] rows, int count) {
            return load().gather(rows, count);
        }
    }
}
