package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.ANY;
import static dev.asterism.executor.function.Accepts.DOUBLE;
import static dev.asterism.executor.function.Accepts.INTERVAL;
import static dev.asterism.executor.function.Accepts.REAL;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.Kernel;
import dev.asterism.executor.kernel.Loops;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.number.Powers;
import dev.asterism.executor.scalar.time.Intervals;
import dev.asterism.executor.scalar.time.TimeField;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Functions that the planner writes, and that no statement may call. */
final class PlannerFunctions {
    static final Set<String> NAMES = Set.of(
            "array_of",
            "with_element",
            "with_slice",
            "row_of",
            "field_of",
            "single_row",
            "usable_sequence",
            "root_of_variance",
            "try_cast",
            "in_sample",
            "fresh_seed",
            "bits",
            "double_of_bits",
            "real_of_bits",
            "of_bits",
            "interval_fields",
            "unrounded",
            "json_element",
            "jsonb_element",
            "json_key",
            "with_json_part",
            "if_in_domain");

    private PlannerFunctions() {}

    static void define(Overloads functions) {
        ClauseFunctions.define(functions);
        functions.define("single_row", WHOLE).returns(DataType.BOOLEAN).rows(PlannerFunctions::checkSingleRow);
        defineBits(functions, DOUBLE, DataType.BIGINT, "double_of_bits", Loops::doubleToBits, Loops::bitsToDouble);
        defineBits(functions, REAL, DataType.BIGINT, "real_of_bits", Loops::doubleToBits, Loops::bitsToDouble);
        functions
                .define("root_of_variance", ANY)
                .rows(row -> Powers.squareRoot(row.decimal(0), row.decimal(0).scale()));
        Kernel same = arguments -> arguments.vector(0);
        functions
                .define("bits", ANY)
                .returns(site -> KeyForm.plainType(site.type(0)))
                .neverFails()
                .kernel(binding -> same);
        // The second argument is a NULL of the value's type.
        functions
                .define("of_bits", ANY, ANY)
                .returns(site -> site.type(1))
                .seesNulls()
                .neverFails()
                .kernel(binding -> arguments -> arguments.isConstant(0)
                        ? new ConstantVector(arguments.vector(0), arguments.size()).flatten()
                        : arguments.vector(0));
        functions
                .define("unrounded", Accepts.EXACT, ANY)
                .returns(site -> site.type(1))
                .seesNulls()
                .rows(PlannerFunctions::unrounded);
        functions
                .define("interval_fields", INTERVAL, TEXT, WHOLE)
                .rows(row -> Intervals.keepUpTo(TimeField.parse(row.text(1)), (int) row.integer(2), row.interval(0)));
    }

    /** A value's bits are equal to another's only if the two behave alike, as 0 and -0 do not. */
    private static void defineBits(
            Overloads functions, Accepts value, DataType bits, String inverse, Kernel encode, Kernel decode) {
        functions.define("bits", value).returns(bits).neverFails().kernel(binding -> encode);
        functions.define(inverse, ANY).returns(value.usualType()).neverFails().kernel(binding -> decode);
    }

    /** A number in the sized decimal type of the second argument, a NULL. Unlike a cast, it refuses to round. */
    private static @Nullable Object unrounded(Row row) {
        if (row.isNull(0)) {
            return null;
        }
        DataType type = row.resultType();
        if (Values.exactly(row.number(0), type) instanceof BigDecimal held && held.precision() <= type.precision()) {
            return held;
        }
        throw new AsterismException(
                SqlState.NUMERIC_OUT_OF_RANGE,
                "the NUMERIC value %s does not fit %s exactly; store it in a DECIMAL(p,s) or a DOUBLE"
                        .formatted(ValueParser.quote(row.formatted(0)), type));
    }

    /** Guards the value of a scalar subquery, given its row count. */
    private static boolean checkSingleRow(Row row) {
        if (row.integer(0) > 1) {
            throw new AsterismException(
                    SqlState.CARDINALITY_VIOLATION, "more than one row returned by a subquery used as an expression");
        }
        return true;
    }
}
