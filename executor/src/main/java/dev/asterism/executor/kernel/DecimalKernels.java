package dev.asterism.executor.kernel;

import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.number.Int128;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on integers and sized decimals. A batch is tried in 64 bits, then in 128; only when an intermediate value
 * outgrows those too is it computed with {@link BigDecimal}.
 */
public final class DecimalKernels {
    private static final DataType MILLIONTHS = DataType.decimal(15, 6);

    /** Leaves the result for one row in its first operand. */
    private interface WideOperation {
        void apply(Int128 left, Int128 right);
    }

    private DecimalKernels() {}

    public static Kernel add(Binding binding) {
        return tiers(
                binding,
                aligned(binding, Loops::add),
                wideSum(binding, false),
                row -> row.decimal(0).add(row.decimal(1)));
    }

    public static Kernel subtract(Binding binding) {
        return tiers(
                binding,
                aligned(binding, Loops::subtract),
                wideSum(binding, true),
                row -> row.decimal(0).subtract(row.decimal(1)));
    }

    public static Kernel multiply(Binding binding) {
        int shift = shift(binding, 0) - binding.parameter(1).scale();
        return tiers(
                binding,
                arguments -> shiftLongs(Loops.multiply(arguments), shift),
                (left, right) -> {
                    left.multiply(right);
                    left.shiftDigits(shift);
                },
                row -> row.decimal(0).multiply(row.decimal(1)));
    }

    public static Kernel remainder(Binding binding) {
        return tiers(
                binding,
                aligned(binding, Loops::remainder),
                null,
                row -> row.decimal(0).remainder(Decimals.checkDivisor(row.decimal(1))));
    }

    public static Kernel negate(Binding binding) {
        return tiers(
                binding,
                Loops::negate,
                (value, unused) -> value.negate(),
                row -> row.decimal(0).negate());
    }

    public static Kernel abs(Binding binding) {
        return tiers(binding, Loops::abs, null, row -> row.decimal(0).abs());
    }

    /** Casts one exact type to another. */
    public static Kernel rescale(Binding binding) {
        int shift = shift(binding, 0);
        return tiers(
                binding,
                arguments -> shiftLongs(arguments.vector(0), shift),
                (value, unused) -> value.shiftDigits(shift),
                row -> row.decimal(0));
    }

    /** Casts a floating-point type to a decimal. Doubles that hold amounts of a few places have a loop. */
    static Kernel fromFloating(Binding binding) {
        boolean real = binding.parameter(0).kind() == TypeKind.REAL;
        Kernel general = RowKernel.strict(binding, row -> Decimals.fromDouble(row.floating(0), real));
        Kernel rescale = rescale(new Binding(List.of(MILLIONTHS), binding.result(), binding.context()));
        return real
                ? general
                : orElse(binding, arguments -> rescale.apply(arguments.map(0, Loops::doubleToMillionths)), general);
    }

    /** Rounds to the digits that the second argument gives, or to a whole number. */
    public static Kernel round(Binding binding, RoundingMode mode) {
        int dropped = -shift(binding, 0);
        Kernel general = RowKernel.strict(binding, row -> Decimals.round(row.decimal(0), row.integer(1, 0), mode));
        Kernel toResultScale = mode == RoundingMode.HALF_UP || dropped <= 0
                ? rescale(new Binding(List.of(binding.parameter(0)), binding.result(), binding.context()))
                : tiers(
                        binding,
                        arguments -> dropDigits(arguments, Decimals.powerOfTen(dropped), mode),
                        null,
                        row -> row.decimal(0).setScale(binding.result().scale(), mode));
        return arguments -> arguments.count() == 1
                        || (arguments.isConstant(1)
                                && arguments.longs(1)[0] == binding.result().scale())
                ? toResultScale.apply(arguments.only(0))
                : general.apply(arguments);
    }

    /** Multiplies by a power of ten for a comparison: what outgrows 128 bits becomes larger than any decimal. */
    static FlatVector shiftSaturating(Arguments argument, int exponent) {
        if (argument.fitLongs()) {
            try {
                return shiftLongs(argument.vector(0), exponent);
            } catch (ArithmeticException overflow) {
                return shiftWideSaturating(argument, exponent);
            }
        }
        return shiftWideSaturating(argument, exponent);
    }

    private static FlatVector shiftWideSaturating(Arguments argument, int exponent) {
        return applyWide(argument, (value, unused) -> {
            long extreme = value.high() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
            try {
                value.shiftDigits(exponent);
            } catch (ArithmeticException overflow) {
                value.set(extreme, 0);
            }
        });
    }

    private static Kernel tiers(
            Binding binding, @Nullable Kernel longs, @Nullable WideOperation wide, RowKernel.Body exact) {
        Kernel unbounded = RowKernel.strict(binding, exact);
        Kernel widened = wide == null ? unbounded : orElse(binding, arguments -> applyWide(arguments, wide), unbounded);
        Kernel narrow = longs == null ? widened : orElse(binding, longs, widened);
        return arguments -> (arguments.fitLongs() ? narrow : widened).apply(arguments);
    }

    private static Kernel orElse(Binding binding, Kernel first, Kernel wider) {
        return arguments -> {
            FlatVector result;
            try {
                result = first.apply(arguments);
            } catch (ArithmeticException overflow) {
                return wider.apply(arguments);
            }
            return Ranges.check(result, binding.result());
        };
    }

    /** The digits that an argument's scale lacks to be the result's. */
    private static int shift(Binding binding, int argument) {
        return binding.result().scale() - binding.parameter(argument).scale();
    }

    private static Kernel aligned(Binding binding, Kernel loop) {
        return arguments -> loop.apply(arguments
                .map(0, left -> shiftLongs(left.vector(0), shift(binding, 0)))
                .map(1, right -> shiftLongs(right.vector(0), shift(binding, 1))));
    }

    private static WideOperation wideSum(Binding binding, boolean subtract) {
        int leftShift = shift(binding, 0);
        int rightShift = shift(binding, 1);
        return (left, right) -> {
            left.shiftDigits(leftShift);
            right.shiftDigits(rightShift);
            if (subtract) {
                right.negate();
            }
            left.add(right);
        };
    }

    private static FlatVector shiftLongs(FlatVector values, int exponent) {
        if (exponent == 0) {
            return values;
        }
        Arguments argument = Arguments.of(values.size(), values);
        return exponent > 0
                ? Loops.multiplyBy(argument, Decimals.powerOfTen(exponent))
                : Loops.divideRounding(argument, Decimals.powerOfTen(-exponent));
    }

    private static LongVector dropDigits(Arguments argument, long divisor, RoundingMode mode) {
        return switch (mode) {
            case FLOOR -> Loops.divideFlooring(argument, divisor);
            case CEILING -> Loops.divideCeiling(argument, divisor);
            default -> Loops.divideTruncating(argument, divisor);
        };
    }

    private static WideVector applyWide(Arguments arguments, WideOperation operation) {
        int size = arguments.size();
        long[] highs = new long[size];
        long[] lows = new long[size];
        Int128 left = new Int128();
        Int128 right = new Int128();
        boolean fitLongs = true;
        for (int row = 0; row < size; row++) {
            if (!arguments.anyNull(row)) {
                load(arguments, 0, row, left);
                load(arguments, arguments.count() - 1, row, right);
                operation.apply(left, right);
                highs[row] = left.high();
                lows[row] = left.low();
                fitLongs &= left.fitsLong();
            }
        }
        return new WideVector(fitLongs ? null : highs, lows, size, arguments.nulls());
    }

    private static void load(Arguments arguments, int argument, int row, Int128 into) {
        int slot = row & arguments.mask(argument);
        long low = arguments.longs(argument)[slot];
        long[] highs = arguments.highs(argument);
        into.set(highs == null ? low >> 63 : highs[slot], low);
    }
}
