package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.DOUBLE;
import static dev.asterism.executor.function.Accepts.EXACT;
import static dev.asterism.executor.function.Accepts.REAL;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.DecimalKernels;
import dev.asterism.executor.kernel.Loops;
import dev.asterism.executor.scalar.number.Doubles;
import dev.asterism.executor.scalar.number.Integers;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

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
        decimals(functions, "+", DecimalTyping::sum).kernel(DecimalKernels::add);
        decimals(functions, "-", DecimalTyping::sum).kernel(DecimalKernels::subtract);
        decimals(functions, "*", DecimalTyping::product).kernel(DecimalKernels::multiply);
        functions.define("/", EXACT, EXACT).returns(DecimalTyping::quotient).kernel(DecimalKernels::divide);
        functions
                .define("% mod", EXACT, EXACT)
                .returns(DecimalTyping::remainder)
                .kernel(DecimalKernels::remainder);
        functions.define("negate", EXACT).neverFails().kernel(DecimalKernels::negate);
        functions.define("abs", EXACT).neverFails().kernel(DecimalKernels::abs);
    }

    private static Overload integers(Overloads functions, String names) {
        return functions
                .define(names, WHOLE, WHOLE)
                .returns(site -> Objects.requireNonNull(TypeRules.commonType(site.type(0), site.type(1))));
    }

    /** An operator that can overflow only when its result's type had to be cut to 38 digits. */
    private static Overload decimals(Overloads functions, String name, Function<CallSite, DataType> typing) {
        return functions
                .define(name, EXACT, EXACT)
                .returns(typing)
                .failsOnlyIf(site -> typing.apply(site).precision() == DataType.MAX_PRECISION);
    }

    private static boolean mayDivideBadly(CallSite site) {
        return !(site.literal(1) instanceof Long divisor && divisor > 0);
    }
}
