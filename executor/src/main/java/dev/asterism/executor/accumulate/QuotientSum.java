package dev.asterism.executor.accumulate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.scalar.number.Quotients;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code sum(cents / 100.0)} and its like, which divide once for each group. That gives the same number if no row's quotient
 * is rounded. The sum of the quotients would have as many places as the longest of them, which belongs to the dividend
 * nearest to zero, or to zero itself. So those two are kept as well.
 */
final class QuotientSum extends Accumulator {
    static final String NAME = "sum of quotients";

    /** A group's state: its sum in 128 bits, one less than the size of its smallest value but zero, and its flags. */
    private static final int LOW = 0;

    private static final int HIGH = 1;
    private static final int SMALLEST = 2;
    private static final int FLAGS = 3;
    private static final int WIDTH = 4;

    private static final long HAS_ROWS = 1;
    private static final long HAS_ZERO = 2;

    private final int scale;
    private final BigDecimal divisor;
    private final BigDecimal inverse;
    private final int placesOfZero;
    private long[] state = {};

    /** The inputs are those of {@link #inputsOf}. */
    QuotientSum(Reservation reservation, List<Expression> inputs) {
        super(reservation, WIDTH * Long.BYTES, 1);
        scale = inputs.get(0).type().scale();
        divisor = Objects.requireNonNull(valueOf(inputs.get(1)));
        inverse = BigDecimal.ONE.divide(divisor);
        placesOfZero = Quotients.scale(BigDecimal.valueOf(0, scale), divisor);
    }

    /** The dividend and the divisor, if a call is such a sum. */
    static @Nullable List<Expression> inputsOf(AggregateCall call) {
        if (!call.function().equals("sum")
                || call.distinct()
                || call.type().kind() != TypeKind.NUMERIC
                || !(call.arguments().get(0) instanceof Call quotient
                        && quotient.function().equals("/"))) {
            return null;
        }
        DataType type = quotient.operands().get(0).type();
        BigDecimal divisor = valueOf(quotient.operands().get(1));
        if (divisor == null
                || divisor.signum() == 0
                || !type.kind().isExact()
                || type.kind() == TypeKind.BIGINT
                || type.layout() != Layout.LONG) {
            return null;
        }
        BigDecimal inverse =
                BigDecimal.ONE.divide(divisor, MathContext.DECIMAL64).stripTrailingZeros();
        BigDecimal beyondAll =
                BigDecimal.ONE.movePointRight(TypeRules.asDecimal(type).precision() - type.scale());
        boolean neverRounds = inverse.multiply(divisor).compareTo(BigDecimal.ONE) == 0
                && Quotients.scale(beyondAll, divisor) >= type.scale() + inverse.scale();
        return neverRounds ? quotient.operands() : null;
    }

    private static @Nullable BigDecimal valueOf(Expression constant) {
        Object value = constant instanceof Literal literal ? literal.value() : null;
        return value instanceof Long whole
                ? BigDecimal.valueOf(whole)
                : value instanceof BigDecimal exact ? exact : null;
    }

    @Override
    void resize(int groups) {
        int before = state.length;
        state = Arrays.copyOf(state, WIDTH * groups);
        for (int at = before; at < state.length; at += WIDTH) {
            state[at + SMALLEST] = Long.MAX_VALUE;
        }
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        long[] values = ((LongVector) inputs[0].flatten()).values();
        for (int row = 0; row < count; row++) {
            long value = values[row];
            long smallest = (Math.abs(value) - 1) & Long.MAX_VALUE;
            add(WIDTH * groups[row], value >> 63, value, smallest, value == 0 ? HAS_ROWS | HAS_ZERO : HAS_ROWS);
        }
    }

    private void add(int at, long high, long low, long smallest, long flags) {
        long before = state[at + LOW];
        long after = before + low;
        state[at + LOW] = after;
        state[at + HIGH] += high + (((before & low) | ((before | low) & ~after)) >>> 63);
        state[at + SMALLEST] = Math.min(state[at + SMALLEST], smallest);
        state[at + FLAGS] |= flags;
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        long[] from = ((QuotientSum) other).state;
        for (int i = 0; i < count; i++) {
            int at = WIDTH * sources[i];
            add(WIDTH * targets[i], from[at + HIGH], from[at + LOW], from[at + SMALLEST], from[at + FLAGS]);
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.BYTES, count);
        for (int at = WIDTH * from; at < WIDTH * (from + count); at += WIDTH) {
            if (state[at + FLAGS] == 0) {
                out.appendNull();
            } else {
                NumericBytes.append(sum(at).multiply(inverse).setScale(places(at)), out);
            }
        }
        return out.build();
    }

    private BigDecimal sum(int at) {
        long low = state[at + LOW];
        BigDecimal sum = BigDecimal.valueOf(low, scale);
        long carried = state[at + HIGH] - (low >> 63);
        return carried == 0
                ? sum
                : sum.add(new BigDecimal(BigInteger.valueOf(carried).shiftLeft(Long.SIZE), scale));
    }

    private int places(int at) {
        int places = (state[at + FLAGS] & HAS_ZERO) == 0 ? 0 : placesOfZero;
        return state[at + SMALLEST] == Long.MAX_VALUE
                ? places
                : Math.max(places, Quotients.scale(BigDecimal.valueOf(state[at + SMALLEST] + 1, scale), divisor));
    }
}
