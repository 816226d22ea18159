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
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** An arm as the set of its keys, and a code for each that stands for the columns that are read. See {@link ArmCoder}. */
final class CodedArm implements BuildSide {
    private final JoinKind kind;
    private final int keyChannel;

    /** The arm's channel that repeats the fact's key; -1 if none does. */
    private final int repeatedKey;

    private final List<DataType> supplied;
    private final KeySet keys;
    private final @Nullable KeyCodes codes;
    private final List<Integer> read;
    private final Reservation memory;

    /** The codes have a column for each channel that is read, and are null if none is. Takes over the reservation. */
    CodedArm(Arm arm, KeySet keys, @Nullable KeyCodes codes, List<Integer> read, Reservation memory) {
        kind = arm.kind();
        keyChannel = arm.keys().get(0).probeChannel();
        repeatedKey = kind == JoinKind.INNER ? arm.keys().get(0).buildChannel() : -1;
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
        boolean keepsEveryRow = kind == JoinKind.LEFT || (!testsByCodes(probe) && probe.restrict(keyChannel, keys));
        return new Join(probe, probeTypes.size(), keepsEveryRow);
    }

    /** Finding a row's code also finds whether it matches, so the scan need not test keys that drop few rows. */
    private boolean testsByCodes(OperatorFactory probe) {
        StoredInput input = codes == null ? null : probe.stored();
        return input != null
                && input.origin(keyChannel) instanceof Stored key
                && input.scan().nearlyAllMatch(key.channel(), keys)
                && !isGapless();
    }

    /** The bounds of a block then show that all its rows match. */
    private boolean isGapless() {
        return keys.largest() - keys.smallest() + 1 == keys.size();
    }

    @Override
    public void close() {
        memory.close();
    }

    private final class Join implements OperatorFactory {
        private final OperatorFactory probe;
        private final int probeWidth;
        private final boolean keepsEveryRow;

        /** The joined row, by the channels of the probe and then of the arm. */
        private final int[] channels;

        /** Stand in for the columns that nobody reads. */
        private final FlatVector[] nulls = supplied.stream()
                .map(type -> ConstantVector.ofNull(type.layout(), 1).value())
                .toArray(FlatVector[]::new);

        Join(OperatorFactory probe, int probeWidth, boolean keepsEveryRow) {
            this.probe = probe;
            this.probeWidth = probeWidth;
            this.keepsEveryRow = keepsEveryRow;
            channels = Rows.range(0, probeWidth + supplied.size());
            if (repeatedKey >= 0) {
                channels[probeWidth + repeatedKey] = keyChannel;
            }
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
                    return batch == null || batch.rowCount() == 0 ? batch : join(batch);
                }
            };
        }

        private Batch join(Batch rows) {
            Lookup lookup = new Lookup(rows);
            Batch joined = widen(rows, lookup);
            if (keepsEveryRow) {
                return joined;
            }
            int[] found = lookup.find();
            int missing = 0;
            for (int code : found) {
                missing |= code - 1;
            }
            if (missing >= 0) {
                return joined;
            }
            int[] kept = new int[found.length];
            int count = 0;
            for (int row = 0; row < found.length; row++) {
                kept[count] = row;
                count += -found[row] >>> 31;
            }
            return joined.select(kept, count);
        }

        private Batch widen(Batch rows, Lookup lookup) {
            ColumnSource[] columns = new ColumnSource[nulls.length];
            for (int channel = 0; channel < columns.length; channel++) {
                int column = read.indexOf(channel);
                columns[channel] = column < 0
                        ? new ConstantVector(nulls[channel], rows.rowCount())
                        : new LateColumn(lookup, column);
            }
            return rows.beside(Batch.of(rows.rowCount(), columns)).project(channels);
        }

        @Override
        public boolean restrict(int channel, KeySet others) {
            return channels[channel] < probeWidth && probe.restrict(channels[channel], others);
        }

        @Override
        public IntUnaryOperator visitBestFirst(int channel, Cutoff cutoff) {
            return channel < probeWidth ? probe.visitBestFirst(channel, cutoff) : IntUnaryOperator.identity();
        }

        @Override
        public @Nullable StoredInput stored() {
            StoredInput input = probe.stored();
            if (input == null) {
                return null;
            }
            List<Joined> untested = new ArrayList<>(input.untested());
            if (!keepsEveryRow) {
                if (codes == null || !(input.origin(keyChannel) instanceof Stored key)) {
                    return null;
                }
                untested.add(new Joined(key.channel(), codes, 0));
            }
            return new StoredInput(input.scan(), channel -> origin(input, channels[channel]), untested);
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

    /** Finds a batch's codes when they are first needed. In an arm without codes, a key that matches gets any but 0. */
    private final class Lookup {
        private final Batch probe;
        private int @Nullable [] found;

        Lookup(Batch probe) {
            this.probe = probe;
        }

        int[] find() {
            if (found != null) {
                return found;
            }
            LongVector column = (LongVector) probe.flatColumn(keyChannel);
            long[] values = column.values();
            int[] rowCodes = new int[probe.rowCount()];
            for (int row = 0; row < rowCodes.length; row++) {
                rowCodes[row] = codes == null ? keys.rankOf(values[row]) + 1 : codes.codeOf(values[row]);
            }
            for (int row = 0; column.mayHaveNulls() && row < rowCodes.length; row++) {
                rowCodes[row] = column.isNull(row) ? 0 : rowCodes[row];
            }
            found = rowCodes;
            return rowCodes;
        }

        Vector column(int column) {
            return new DictionaryVector(Objects.requireNonNull(codes).column(column), find(), probe.rowCount(), null);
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
