package dev.asterism.executor.star;

import dev.asterism.executor.aggregate.GroupNumbers;
import dev.asterism.executor.join.BuildSide;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.KeyCodes;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.pipeline.StoredInput;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.StarJoinExec.Arm;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds an arm of a star of which the aggregate reads no column, or only columns with few values. No row is copied. Each
 * becomes its key and a code for its values, and those become a {@link CodedArm}. If the keys turn out to repeat or to lie
 * far apart, the rows are made again from the codes, for an ordinary join.
 */
final class ArmCoder {
    private static final int MAX_COMBINATIONS = 1 << 14;

    /** Rows with more text than this on average need an ordinary join, which shortens its batches for them. */
    private static final int MAX_TEXT_BYTES = 1 << 10;

    /** Some rows. The keys may be longer than the codes. */
    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    private record Piece(long[] keys, int[] codes) {}

    private final Arm arm;
    private final JoinKey key;
    private final List<Integer> read;
    private final List<DataType> readTypes;
    private final Run run;
    private final Reservation memory;

    private ArmCoder(Arm arm, List<Integer> read, Run run) {
        this.arm = arm;
        this.read = read;
        this.run = run;
        key = arm.keys().get(0);
        readTypes = read.stream().map(arm.plan().types()::get).toList();
        memory = run.reserve(owner(arm));
    }

    /** Runs an arm, of whose channels only the given ones are read after the join. */
    static BuildSide build(Arm arm, List<Integer> needed, Run run) {
        List<Integer> read = new ArrayList<>(needed);
        if (arm.kind() == JoinKind.INNER && arm.keys().size() == 1) {
            // The fact has the same value.
            read.remove(Integer.valueOf(arm.keys().get(0).buildChannel()));
        }
        OperatorFactory rows = run.open(arm.plan());
        if (!suits(arm, read, rows) || run.forcesSpill()) {
            return plain(arm, rows, run);
        }
        ArmCoder coder = new ArmCoder(arm, read, run);
        Supplier<BuildSide> built = coder.memory.attempt(() -> coder.collect(rows));
        if (built != null) {
            return built.get();
        }
        coder.memory.close();
        return plain(arm, run.open(arm.plan()), run);
    }

    private static BuildSide plain(Arm arm, OperatorFactory rows, Run run) {
        return BuildSide.of(arm.kind(), rows, arm.plan().types(), arm.keys(), owner(arm), run);
    }

    private static String owner(Arm arm) {
        return "star arm " + arm.name();
    }

    private static boolean suits(Arm arm, List<Integer> read, OperatorFactory rows) {
        List<DataType> types = arm.plan().types();
        if (arm.kind() == JoinKind.ANTI
                || arm.keys().size() != 1
                || arm.keys().get(0).nullsMatch()
                || types.get(arm.keys().get(0).buildChannel()).layout() != Layout.LONG) {
            return false;
        }
        if (read.isEmpty()) {
            return true;
        }
        StoredInput input = rows.stored();
        return input != null
                && read.stream().map(types::get).allMatch(KeyForm::equalMeansSame)
                && input.combinations(read) <= MAX_COMBINATIONS;
    }

    /** Reads the rows. What it returns finishes the arm, and may spill. */
    private Supplier<BuildSide> collect(OperatorFactory rows) {
        List<Lane> lanes = run.drain(rows, Lane::new);
        Lane all = lanes.get(0);
        lanes.subList(1, lanes.size()).forEach(all::absorb);
        List<FlatVector> columns = all.columns();
        KeySet keys = all.keys();
        if (keys == null || hasLongText(columns) || (keys.size() < all.rowCount && arm.kind() != JoinKind.SEMI)) {
            List<Piece> pieces = all.pieces;
            return () -> plain(
                    arm, new BatchesFactory(pieces.size(), i -> decode(pieces.get(i), columns), memory::close), run);
        }
        KeyCodes codes = null;
        if (!read.isEmpty()) {
            memory.grow(KeyCodes.bytesFor(keys));
            codes = new KeyCodes(keys, columns);
            for (Piece piece : all.pieces) {
                codes.put(piece.keys, piece.codes);
            }
        }
        memory.shrink(all.pieceBytes);
        CodedArm coded = new CodedArm(arm, keys, codes, read, memory);
        return () -> coded;
    }

    private static boolean hasLongText(List<FlatVector> columns) {
        return columns.stream()
                        .mapToLong(column -> BytesVector.flatBytes(column) / column.size())
                        .sum()
                > MAX_TEXT_BYTES;
    }

    private Batch decode(Piece piece, List<FlatVector> columns) {
        int count = piece.codes.length;
        List<DataType> types = arm.plan().types();
        Vector[] values = new Vector[types.size()];
        Arrays.setAll(
                values,
                channel -> read.contains(channel)
                        ? new DictionaryVector(columns.get(read.indexOf(channel)), piece.codes, count, null)
                        : ConstantVector.ofNull(types.get(channel).layout(), count));
        values[key.buildChannel()] = new LongVector(piece.keys, count, null);
        return Batch.of(count, values);
    }

    /** One thread's rows. A row's code is the number of its values plus one. */
    private final class Lane implements Sink {
        private final @Nullable GroupNumbers numbers = read.isEmpty() ? null : new GroupNumbers(readTypes, memory);
        private final List<Piece> pieces = new ArrayList<>();
        private long pieceBytes;
        private long rowCount;
        private long minimum = Long.MAX_VALUE;
        private long maximum = Long.MIN_VALUE;

        @Override
        public void add(Batch batch, int morsel) {
            Batch rows = withKeys(batch);
            int count = rows.rowCount();
            if (count == 0) {
                return;
            }
            long[] keys = ((LongVector) rows.flatColumn(key.buildChannel())).values();
            long bytes = (long) Long.BYTES * keys.length + (long) Integer.BYTES * count;
            memory.grow(bytes);
            pieceBytes += bytes;
            rowCount += count;
            pieces.add(new Piece(keys, codes(rows)));
            long low = minimum;
            long high = maximum;
            for (int row = 0; row < count; row++) {
                low = Math.min(low, keys[row]);
                high = Math.max(high, keys[row]);
            }
            minimum = low;
            maximum = high;
        }

        private Batch withKeys(Batch batch) {
            long[] nulls = batch.flatColumn(key.buildChannel()).nulls();
            if (nulls == null) {
                return batch;
            }
            int[] rows = new int[batch.rowCount()];
            return batch.select(rows, Rows.notIn(nulls, rows.length, rows));
        }

        private int[] codes(Batch rows) {
            if (numbers == null) {
                return new int[rows.rowCount()];
            }
            Vector[] columns = new Vector[read.size()];
            Arrays.setAll(columns, i -> rows.column(read.get(i)));
            int[] codes = numbers.number(columns, rows.rowCount());
            for (int row = 0; row < codes.length; row++) {
                codes[row]++;
            }
            return codes;
        }

        void absorb(Lane other) {
            if (numbers != null && other.numbers != null) {
                int count = other.numbers.size();
                int[] renumbered = numbers.number(other.numbers.rows(Rows.range(0, count)), count);
                for (Piece piece : other.pieces) {
                    int[] codes = piece.codes;
                    for (int row = 0; row < codes.length; row++) {
                        codes[row] = renumbered[codes[row] - 1] + 1;
                    }
                }
            }
            pieces.addAll(other.pieces);
            pieceBytes += other.pieceBytes;
            rowCount += other.rowCount;
            minimum = Math.min(minimum, other.minimum);
            maximum = Math.max(maximum, other.maximum);
        }

        /** The values of each code. Only a left join meets code 0, and the others are quicker with no NULL for it. */
        List<FlatVector> columns() {
            if (numbers == null || numbers.size() == 0) {
                return readTypes.stream()
                        .map(type -> ConstantVector.ofNull(type.layout(), 1).value())
                        .toList();
            }
            int[] ofCodes = Rows.range(-1, numbers.size() + 1);
            ofCodes[0] = 0;
            long[] first = Bitmaps.allocate(ofCodes.length);
            Bitmaps.set(first, 0);
            List<FlatVector> columns = new ArrayList<>();
            for (FlatVector column : numbers.rows(ofCodes)) {
                memory.grow(column.retainedBytes());
                columns.add(
                        arm.kind() == JoinKind.LEFT
                                ? column.withNulls(Bitmaps.or(column.nulls(), first, ofCodes.length))
                                : column);
            }
            return columns;
        }

        /** Null when the keys are too far apart for a bitmap. */
        @Nullable
        KeySet keys() {
            if (rowCount == 0) {
                return new KeySet(0, new long[1]);
            }
            if (!KeySet.isCompact(minimum, maximum, rowCount) || !memory.tryGrow(KeySet.bytesFor(minimum, maximum))) {
                return null;
            }
            long origin = KeySet.originOf(minimum);
            long[] words = new long[KeySet.wordsFor(minimum, maximum)];
            for (Piece piece : pieces) {
                set(words, origin, piece.keys, piece.codes.length);
            }
            return new KeySet(origin, words);
        }
    }

    private static void set(long[] words, long origin, long[] keys, int count) {
        for (int row = 0; row < count; row++) {
            Bitmaps.set(words, (int) (keys[row] - origin));
        }
    }
}
