package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.DOUBLE;
import static dev.asterism.executor.function.Accepts.EXACT;
import static dev.asterism.executor.function.Accepts.REAL;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.DecimalKernels;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.kernel.Loops;
import dev.asterism.executor.kernel.NumericKernels;
import dev.asterism.executor.kernel.RowKernel;
import dev.asterism.executor.scalar.number.Doubles;
import dev.asterism.executor.scalar.number.Integers;
import dev.asterism.executor.scalar.number.Powers;
import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;

/** The operators on numbers. */
final class ArithmeticOperators {
    private ArithmeticOperators() {}

    static void define(Overloads functions) {
        defineIntegers(functions);
        defineDecimals(functions);
        for (Accepts floating : List.of(DOUBLE, REAL)) {
            functions.define("+", floating, floating).loop(Loops::addDoubles);
            functions.define("-", floating, floating).loop(Loops::subtractDoubles);
            functions.define("*", floating, floating).loop(Loops::multiplyDoubles);
            functions.define("/", floating, floating).loop(Loops::divideDoubles);
            functions
                    .define("% mod", floating, floating)
                    .rows(row -> Doubles.remainder(row.floating(0), row.floating(1)));
            functions.define("negate", floating).neverFails().loop(Loops::negateDouble);
            functions.define("abs", floating).neverFails().loop(Loops::absDouble);
        }
        functions.define("^ power pow", DOUBLE, DOUBLE).loop(Loops::power);
        functions
                .define("^ power pow", Accepts.FRACTIONAL, Accepts.FRACTIONAL)
                .returns(DataType.NUMERIC)
                .rows(NumericKernels.binary(Powers::power, Doubles::power));
    }

    private static void defineIntegers(Overloads functions) {
        integers(functions, "+").loop(Loops::add);
        integers(functions, "-").loop(Loops::subtract);
        integers(functions, "*").loop(Loops::multiply);
        integers(functions, "/")
                .failsOnlyIf(ArithmeticOperators::mayDivideBadly)
                .loop(Loops::divide);
        integers(functions, "% mod")
                .failsOnlyIf(ArithmeticOperators::mayDivideBadly)
                .loop(Loops::remainder);
        functions.define("negate", WHOLE).loop(Loops::negate);
        functions.define("abs", WHOLE).loop(Loops::abs);
        integers(functions, "gcd").rows(row -> Integers.greatestCommonDivisor(row.integer(0), row.integer(1)));
        integers(functions, "lcm").rows(row -> Integers.leastCommonMultiple(row.integer(0), row.integer(1)));
        integers(functions, "& bitand").neverFails().rows(row -> row.integer(0) & row.integer(1));
        integers(functions, "| bitor").neverFails().rows(row -> row.integer(0) | row.integer(1));
        integers(functions, "# bitxor xor").neverFails().rows(row -> row.integer(0) ^ row.integer(1));
        functions.define("~ bitnot", WHOLE).neverFails().rows(row -> ~row.integer(0));
        functions
                .define("<<", WHOLE, WHOLE)
                .neverFails()
                .rows(row -> Integers.shiftLeft(row.integer(0), row.integer(1), row.type(0)));
        functions
                .define(">>", WHOLE, WHOLE)
                .neverFails()
                .kernel(binding -> arguments -> Loops.shiftRight(arguments, binding.parameter(0)));
    }

    private static void defineDecimals(Overloads functions) {
        exact(
                decimals(functions, "+", DecimalTyping::sum),
                DecimalKernels::add,
                Math::max,
                NumericKernels.binary(BigDecimal::add, Double::sum));
        exact(
                decimals(functions, "-", DecimalTyping::sum),
                DecimalKernels::subtract,
                Math::max,
                NumericKernels.binary(BigDecimal::subtract, (left, right) -> left - right));
        exact(
                decimals(functions, "*", DecimalTyping::product),
                DecimalKernels::multiply,
                Integer::sum,
                NumericKernels.binary(BigDecimal::multiply, (left, right) -> left * right));
        functions.define("/", EXACT, EXACT).returns(DataType.NUMERIC).kernel(NumericKernels::divide);
        exact(
                functions.define("% mod", EXACT, EXACT).returns(DecimalTyping::remainder),
                DecimalKernels::remainder,
                Math::max,
                NumericKernels::remainder);
        exact(
                functions.define("negate", EXACT).neverFails(),
                DecimalKernels::negate,
                Math::max,
                NumericKernels.unary(BigDecimal::negate, value -> -value));
        exact(
                functions.define("abs", EXACT).neverFails(),
                DecimalKernels::abs,
                Math::max,
                NumericKernels.unary(BigDecimal::abs, Math::abs));
    }

    /** Gives an operator its kernel for sized decimals, the scale of its results, and its meaning for any {@code NUMERIC}. */
    private static void exact(
            Overload overload, Function<Binding, Kernel> sized, IntBinaryOperator scale, RowKernel.Body body) {
        overload.kernel(binding -> NumericKernels.arithmetic(binding, sized, scale, body));
    }

    private static Overload integers(Overloads functions, String names) {
        return functions
                .define(names, WHOLE, WHOLE)
                .returns(site -> Objects.requireNonNull(TypeRules.commonType(site.type(0), site.type(1))));
    }

    private static Overload decimals(Overloads functions, String name, Function<CallSite, DataType> typing) {
        return functions
                .define(name, EXACT, EXACT)
                .returns(typing)
                .failsOnlyIf(site -> DecimalTyping.mayOverflow(typing.apply(site)));
    }

    private static boolean mayDivideBadly(CallSite site) {
        return !(site.literal(1) instanceof Long divisor && divisor > 0);
    }
}
