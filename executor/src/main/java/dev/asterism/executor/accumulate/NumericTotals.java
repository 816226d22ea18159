package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.scalar.number.Powers;
import dev.asterism.executor.scalar.number.Quotients;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code SUM}, {@code AVG} and the variances of {@code NUMERIC}, from exact sums of the values and of their squares. */
final class NumericTotals extends Accumulator {
    private final boolean average;
    private final @Nullable Statistic spread;
    private final RunningSums sums = new RunningSums(memory);
    private final RunningSums squares = new RunningSums(memory);
    private long[] rows = {};
    /** For each group, the sum of its values that are not finite; zero if it has none. */
    private double[] notFinite = {};

    private NumericTotals(Reservation reservation, boolean average, @Nullable Statistic spread) {
        super(reservation, Long.BYTES + Double.BYTES + (spread == null ? 1 : 2) * RunningSums.BYTES_PER_GROUP, 1);
        this.average = average;
        this.spread = spread;
    }

    static NumericTotals sum(Reservation reservation, boolean average) {
        return new NumericTotals(reservation, average, null);
    }

    /** A variance or a standard deviation. */
    static NumericTotals spread(Reservation reservation, Statistic statistic) {
        return new NumericTotals(reservation, false, statistic);
    }

    @Override
    void resize(int groups) {
        rows = Arrays.copyOf(rows, groups);
        notFinite = Arrays.copyOf(notFinite, groups);
        sums.resize(groups);
        squares.resize(spread == null ? 0 : groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        BytesVector input = (BytesVector) inputs[0].flatten();
        NumericVector numbers = NumericVector.of(input);
        if (numbers == null) {
            for (int row = 0; row < count; row++) {
                if (spread == null && sums.add(groups[row], input, row)) {
                    rows[groups[row]]++;
                } else {
                    addAny(groups[row], NumericBytes.read(input, row));
                }
            }
            return;
        }
        long[] values = numbers.unscaled().values();
        int scale = numbers.scale();
        if (!PackedSums.add(
                groups, values, count, rows.length, (group, sum, added) -> addTotal(group, sum, scale, added))) {
            for (int row = 0; row < count; row++) {
                addTotal(groups[row], values[row], scale, 1);
            }
        }
        for (int row = 0; spread != null && row < count; row++) {
            if (values[row] == (int) values[row]) {
                squares.add(groups[row], values[row] * values[row], 2 * scale);
            } else {
                squares.add(groups[row], BigDecimal.valueOf(values[row], scale).pow(2));
            }
        }
    }

    @Override
    void acceptUngrouped(Vector[] inputs, int count) {
        if (spread != null || !(inputs[0].flatten() instanceof NumericVector numbers)) {
            super.acceptUngrouped(inputs, count);
            return;
        }
        // Sums of 32-bit halves cannot overflow, so the loop needs no branch.
        long[] values = numbers.unscaled().values();
        long lower = 0;
        long upper = 0;
        for (int row = 0; row < count; row++) {
            lower += values[row] & 0xFFFF_FFFFL;
            upper += values[row] >> 32;
        }
        addTotal(0, lower, numbers.scale(), count);
        if (upper != 0) {
            sums.add(0, new BigDecimal(BigInteger.valueOf(upper).shiftLeft(32), numbers.scale()));
        }
    }

    private void addTotal(int group, long sum, int scale, long added) {
        if (added > 0) {
            sums.add(group, sum, scale);
            rows[group] += added;
        }
    }

    private void addAny(int group, Number value) {
        rows[group]++;
        if (value instanceof BigDecimal finite) {
            sums.add(group, finite);
            if (spread != null) {
                squares.add(group, finite.pow(2));
            }
        } else {
            notFinite[group] += value.doubleValue();
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        NumericTotals that = (NumericTotals) other;
        for (int i = 0; i < count; i++) {
            rows[targets[i]] += that.rows[sources[i]];
            notFinite[targets[i]] += that.notFinite[sources[i]];
            sums.add(targets[i], that.sums, sources[i]);
            if (spread != null) {
                squares.add(targets[i], that.squares, sources[i]);
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.BYTES, count);
        for (int group = from; group < from + count; group++) {
            Values.append(
                    DataType.NUMERIC,
                    rows[group] == 0 ? null : spread == null ? total(group) : spread(group, spread),
                    out);
        }
        return out.build();
    }

    private Number total(int group) {
        if (notFinite[group] != 0) {
            return notFinite[group];
        }
        return average ? Quotients.of(sums.get(group), BigDecimal.valueOf(rows[group])) : sums.get(group);
    }

    private @Nullable Number spread(int group, Statistic statistic) {
        long freedom =
                statistic == Statistic.VAR_SAMP || statistic == Statistic.STDDEV_SAMP ? rows[group] - 1 : rows[group];
        if (freedom == 0) {
            return null;
        }
        if (notFinite[group] != 0) {
            return Double.NaN;
        }
        BigDecimal count = BigDecimal.valueOf(rows[group]);
        BigDecimal deviations =
                squares.get(group).multiply(count).subtract(sums.get(group).pow(2));
        if (deviations.signum() == 0) {
            return BigDecimal.ZERO;
        }
        BigDecimal variance = Quotients.of(deviations, count.multiply(BigDecimal.valueOf(freedom)));
        return statistic == Statistic.VAR_POP || statistic == Statistic.VAR_SAMP
                ? variance
                : Powers.squareRoot(variance, variance.scale());
    }
}
