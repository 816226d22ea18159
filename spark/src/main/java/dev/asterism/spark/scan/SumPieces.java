package dev.asterism.spark.scan;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Narrows exact sums to the types that Spark takes them in. A sum that does not fit is spread over further rows of its
 * group, which Spark adds up. So it is Spark that meets any overflow, and deals with it as its mode says.
 */
final class SumPieces implements BatchReader {
    private static final int BATCH_ROWS = 4096;

    private final BatchReader groups;
    private final int keyCount;
    private final List<DataType> types;

    /** For each column that is narrowed, the largest unscaled value that it takes. */
    private final Map<Integer, BigInteger> largest = new HashMap<>();

    /** What is still to be sent of the present group's sums. */
    private final Map<Integer, BigInteger> unsent = new HashMap<>();

    private Batch batch = Batch.empty();
    private int row;

    private SumPieces(BatchReader groups, int keyCount, List<DataType> from, List<DataType> to) {
        this.groups = groups;
        this.keyCount = keyCount;
        this.types = to;
        for (int column = 0; column < to.size(); column++) {
            DataType type = to.get(column);
            if (!type.equals(from.get(column))) {
                largest.put(
                        column,
                        type.kind() == TypeKind.DECIMAL
                                ? BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE)
                                : BigInteger.valueOf(Long.MAX_VALUE));
            }
        }
    }

    static BatchReader of(BatchReader groups, int keyCount, List<DataType> from, List<DataType> to) {
        return from.equals(to) ? groups : new SumPieces(groups, keyCount, from, to);
    }

    @Override
    public @Nullable Batch next() {
        if (row == batch.rowCount()) {
            Batch more = groups.next();
            if (more == null) {
                return null;
            }
            batch = more;
            row = 0;
        }
        List<VectorBuilder> out =
                types.stream().map(type -> new VectorBuilder(type.layout(), 0)).toList();
        int count = 0;
        for (; count < BATCH_ROWS && row < batch.rowCount(); count++) {
            boolean first = unsent.isEmpty();
            for (int column = 0; column < types.size(); column++) {
                append(column, first, out.get(column));
            }
            row += unsent.isEmpty() ? 1 : 0;
        }
        return Batch.of(count, out.stream().map(VectorBuilder::build).toList());
    }

    private void append(int column, boolean first, VectorBuilder out) {
        FlatVector values = batch.flatColumn(column);
        BigInteger most = largest.get(column);
        if (most == null && (first || column < keyCount)) {
            out.append(values, row);
            return;
        }
        BigInteger sum = first && !values.isNull(row) ? unscaled((WideVector) values) : unsent.remove(column);
        if (most == null || sum == null) {
            out.appendNull();
            return;
        }
        BigInteger piece = sum.min(most).max(most.negate());
        if (!piece.equals(sum)) {
            unsent.put(column, sum.subtract(piece));
        }
        if (out.layout() == Layout.LONG) {
            out.appendLong(piece.longValueExact());
        } else {
            out.appendWide(piece.shiftRight(Long.SIZE).longValueExact(), piece.longValue());
        }
    }

    private BigInteger unscaled(WideVector sums) {
        return Values.bigInteger(sums.high(row), sums.lows()[row]);
    }

    @Override
    public void close() {
        groups.close();
    }
}
