package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.number.Doubles;
import dev.asterism.executor.scalar.number.Quotients;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic and casts of {@code NUMERIC}, whose other operands may be of any exact type. Where each argument of a batch
 * has one scale and fits 64 bits, the {@link DecimalKernels} compute it. Any other batch goes row by row.
 */
public final class NumericKernels {
    private static final int USUAL_QUOTIENT_BYTES = 18;

    private NumericKernels() {}

    /** A kernel for results of either kind, from the one for sized decimals and the operation on finite numbers. */
    public static Kernel arithmetic(
            Binding binding, Function<Binding, Kernel> sized, IntBinaryOperator scale, RowKernel.Body body) {
        if (binding.result().kind() != TypeKind.NUMERIC) {
            return sized.apply(binding);
        }
        return whereShort(binding, RowKernel.strict(binding, body), (types, arguments) -> {
            DataType result = sized(scale.applyAsInt(
                    types.get(0).scale(), types.get(types.size() - 1).scale()));
            return widen(
                    sized.apply(new Binding(types, result, binding.context())).apply(arguments), result);
        });
    }

    /** A function of finite numbers, and of doubles that stand in for them when one is not finite. */
    public static RowKernel.Body binary(BinaryOperator<BigDecimal> finite, DoubleBinaryOperator otherwise) {
        return row -> row.isFinite(0) && row.isFinite(1)
                ? finite.apply(row.decimal(0), row.decimal(1))
                : boxed(otherwise.applyAsDouble(standIn(row, 0), standIn(row, 1)));
    }

    public static RowKernel.Body unary(UnaryOperator<BigDecimal> finite, DoubleUnaryOperator otherwise) {
        return row -> row.isFinite(0) ? finite.apply(row.decimal(0)) : boxed(otherwise.applyAsDouble(standIn(row, 0)));
    }

    public static Kernel divide(Binding binding) {
        Kernel general = RowKernel.strict(binding, binary(Quotients::of, Doubles::divide));
        return whereShort(binding, general, (types, arguments) -> {
            VectorBuilder out = new VectorBuilder(Layout.BYTES, arguments.size());
            out.expectBytes(USUAL_QUOTIENT_BYTES * arguments.size());
            Quotients.OfShort quotients =
                    new Quotients.OfShort(types.get(0).scale(), types.get(1).scale(), out);
            long[] dividends = arguments.longs(0);
            long[] divisors = arguments.longs(1);
            for (int row = 0; row < arguments.size(); row++) {
                if (arguments.anyNull(row)) {
                    out.appendNull();
                } else {
                    quotients.append(dividends[row & arguments.mask(0)], divisors[row & arguments.mask(1)]);
                }
            }
            return out.build();
        });
    }

    public static @Nullable Object remainder(Row row) {
        if (!row.isFinite(0) || !row.isFinite(1)) {
            boolean unknown = Double.isNaN(standIn(row, 0))
                    || Double.isNaN(standIn(row, 1))
                    || Double.isNaN(Doubles.remainder(standIn(row, 0), standIn(row, 1)));
            return unknown ? (Object) Double.NaN : row.decimal(0);
        }
        BigDecimal dividend = row.decimal(0);
        BigDecimal divisor = Decimals.checkDivisor(row.decimal(1));
        return dividend.subtract(dividend.divide(divisor, 0, RoundingMode.DOWN).multiply(divisor));
    }

    /** Rounds to the places that the second argument gives, or to a whole number. The result has just those places. */
    public static Kernel round(Binding binding, RoundingMode mode) {
        if (binding.result().kind() != TypeKind.NUMERIC) {
            return DecimalKernels.round(binding, mode);
        }
        Kernel general = RowKernel.strict(binding, row -> {
            int places = (int)
                    Math.max(-NumericBytes.MAX_WHOLE_DIGITS - 1, Math.min(row.integer(1, 0), NumericBytes.MAX_SCALE));
            return row.isFinite(0) ? row.decimal(0).setScale(places, mode) : row.number(0);
        });
        Kernel quick = whereShort(binding, general, (types, arguments) -> {
            DataType result = sized(arguments.count() == 1 ? 0 : (int) arguments.longs(1)[0]);
            return widen(
                    DecimalKernels.round(new Binding(types, result, binding.context()), mode)
                            .apply(arguments),
                    result);
        });
        return arguments -> arguments.count() == 1
                        || (arguments.isConstant(1)
                                && arguments.longs(1)[0] >= 0
                                && arguments.longs(1)[0] <= DataType.MAX_SHORT_PRECISION)
                ? quick.apply(
                        mode == RoundingMode.HALF_UP || mode == RoundingMode.DOWN
                                ? cutBeforeRounding(
                                        binding,
                                        arguments,
                                        arguments.count() == 1
                                                ? 0
                                                : (int) arguments.longs(1)[0])
                                : arguments)
                : general.apply(arguments);
    }

    /** To round or truncate, one more place than the result has is enough. Cut there, quotients too are short and share a scale. */
    private static Arguments cutBeforeRounding(Binding binding, Arguments arguments, int places) {
        if (binding.parameter(0).kind() != TypeKind.NUMERIC || arguments.vector(0) instanceof NumericVector) {
            return arguments;
        }
        NumericVector cut = NumericVector.cut(arguments.bytes(0), places + 1);
        return cut == null ? arguments : arguments.map(0, whole -> cut);
    }

    /** Casts a number or a truth value to {@code NUMERIC}. */
    static Kernel castTo(Binding binding) {
        DataType from = binding.parameter(0);
        if (!from.kind().isFloating()) {
            return arguments -> widen(arguments.vector(0), from);
        }
        return RowKernel.strict(
                binding,
                row -> Double.isFinite(row.floating(0))
                        ? Decimals.fromDouble(row.floating(0), from.kind() == TypeKind.REAL)
                                .stripTrailingZeros()
                        : (Object) row.floating(0));
    }

    /** Casts {@code NUMERIC} to another type of number. */
    static Kernel castFrom(Binding binding) {
        DataType to = binding.result();
        Kernel general =
                RowKernel.strict(binding, row -> to.kind().isFloating() ? toDouble(row.number(0)) : toExact(row, to));
        Kernel quick = whereShort(
                binding,
                general,
                (types, arguments) -> CastKernels.of(new Binding(types, to, binding.context()), false)
                        .apply(arguments));
        return to.kind().isFloating()
                ? quick
                : arguments -> quick.apply(cutBeforeRounding(binding, arguments, to.scale()));
    }

    /** Compares two short arguments as decimals; negative if they are not short. */
    static int selectShort(Relation relation, Arguments arguments, int[] out) {
        List<DataType> types = new ArrayList<>(List.of(DataType.NUMERIC, DataType.NUMERIC));
        Arguments shortened = shorten(arguments, types);
        return shortened == null ? -1 : new Comparer(types.get(0), types.get(1)).select(relation, shortened, out);
    }

    private static Kernel whereShort(
            Binding binding, Kernel general, BiFunction<List<DataType>, Arguments, FlatVector> quick) {
        return arguments -> {
            List<DataType> types = new ArrayList<>(binding.parameters());
            Arguments shortened = shorten(arguments, types);
            try {
                return shortened == null ? general.apply(arguments) : quick.apply(types, shortened);
            } catch (ArithmeticException overflow) {
                return general.apply(arguments);
            }
        };
    }

    /** Turns each {@code NUMERIC}, and its type, into a sized decimal. Null unless all then fit 64 bits and have few places. */
    private static @Nullable Arguments shorten(Arguments arguments, List<DataType> types) {
        Arguments shortened = arguments;
        for (int argument = 0; argument < arguments.count(); argument++) {
            if (types.get(argument).kind() == TypeKind.NUMERIC) {
                NumericVector numbers = NumericVector.of(arguments.bytes(argument));
                if (numbers == null || numbers.scale() > DataType.MAX_SHORT_PRECISION) {
                    return null;
                }
                types.set(argument, sized(numbers.scale()));
                shortened = shortened.map(argument, same -> numbers.unscaled());
            }
        }
        return shortened.fitLongs() && types.stream().allMatch(type -> type.scale() <= DataType.MAX_SHORT_PRECISION)
                ? shortened
                : null;
    }

    private static DataType sized(int scale) {
        return DataType.decimal(DataType.MAX_PRECISION, scale);
    }

    /** Values of a sized type as {@code NUMERIC}. */
    private static FlatVector widen(FlatVector values, DataType type) {
        if (!(values instanceof WideVector wide)) {
            return new NumericVector((LongVector) values, type.scale());
        }
        if (wide.highs() == null) {
            return new NumericVector(new LongVector(wide.lows(), wide.size(), wide.nulls()), type.scale());
        }
        VectorBuilder out = new VectorBuilder(Layout.BYTES, wide.size());
        for (int row = 0; row < wide.size(); row++) {
            if (wide.isNull(row)) {
                out.appendNull();
            } else {
                NumericBytes.append(wide.high(row), wide.lows()[row], type.scale(), out);
            }
        }
        return out.build();
    }

    private static double toDouble(Number value) {
        double nearest = value.doubleValue();
        if (value instanceof BigDecimal finite
                && (Double.isInfinite(nearest) || (nearest == 0 && finite.signum() != 0))) {
            throw new ArithmeticException("beyond every double");
        }
        return nearest;
    }

    private static BigDecimal toExact(Row row, DataType type) {
        if (!row.isFinite(0) && (type.kind().isInteger() || Double.isNaN(standIn(row, 0)))) {
            throw AsterismException.unsupported("%s as a value of type %s".formatted(row.number(0), type));
        }
        return row.decimal(0);
    }

    /** A double of the same sign, which is finite if the number is. */
    private static double standIn(Row row, int argument) {
        if (!row.isFinite(argument)) {
            return row.number(argument).doubleValue();
        }
        BigDecimal value = row.decimal(argument);
        return value.signum() * Math.max(Double.MIN_VALUE, Math.min(Double.MAX_VALUE, Math.abs(value.doubleValue())));
    }

    /** What is finite although an argument was not is a small whole number. */
    private static Number boxed(double result) {
        return Double.isFinite(result) ? BigDecimal.valueOf((long) result) : (Number) result;
    }
}
