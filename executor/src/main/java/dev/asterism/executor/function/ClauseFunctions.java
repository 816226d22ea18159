package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.ANY;
import static dev.asterism.executor.function.Accepts.DOUBLE;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.BadValues;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.SplittableRandom;

/** The functions that the planner writes for {@code TRY_CAST} and {@code TABLESAMPLE}. */
final class ClauseFunctions {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private ClauseFunctions() {}

    static void define(Overloads functions) {
        // The second argument is a NULL of the wanted type.
        functions
                .define("try_cast", ANY, ANY)
                .returns(site -> site.type(1))
                .seesNulls()
                .neverFails()
                .kernel(ClauseFunctions::tryCast);
        functions
                .define("in_sample", WHOLE, DOUBLE, DOUBLE)
                .returns(DataType.BOOLEAN)
                .seesNulls()
                .kernel(binding -> ClauseFunctions::inSample);
        functions
                .define("fresh_seed", WHOLE)
                .returns(DataType.DOUBLE)
                .neverFails()
                .usesContext()
                .rows(row -> fraction(mix(Values.micros(row.context().statementStart())) + row.integer(0)));
    }

    /** A cast does not say which row failed, so after a failure the rows are tried one by one. */
    private static Kernel tryCast(Binding binding) {
        Kernel cast = Casts.kernel(binding.parameter(0), binding.result(), false, binding.context());
        return arguments -> {
            FlatVector values = arguments.isConstant(0)
                    ? new ConstantVector(arguments.vector(0), arguments.size()).flatten()
                    : arguments.vector(0);
            FlatVector whole = BadValues.orNull(() -> cast.apply(Arguments.of(values.size(), values)));
            if (whole != null) {
                return whole;
            }
            VectorBuilder out = new VectorBuilder(binding.result().layout(), values.size());
            for (int row = 0; row < values.size(); row++) {
                Arguments one = Arguments.of(1, values.gather(new int[] {row}, 1));
                FlatVector value = BadValues.orNull(() -> cast.apply(one));
                if (value == null) {
                    out.appendNull();
                } else {
                    out.append(value, 0);
                }
            }
            return out.build();
        };
    }

    private static FlatVector inSample(Arguments arguments) {
        if (arguments.vector(1).isNull(0)
                || !(arguments.doubles(1)[0] >= 0 && arguments.doubles(1)[0] <= 100)) {
            throw new AsterismException(
                    SqlState.INVALID_SAMPLE_SIZE, "the percentage of a sample must be between 0 and 100");
        }
        if (arguments.vector(2).isNull(0)) {
            throw new AsterismException(SqlState.INVALID_SAMPLE_SEED, "the seed of a sample cannot be NULL");
        }
        double share = arguments.doubles(1)[0] / 100;
        long seed = mix(Double.doubleToLongBits(arguments.doubles(2)[0]));
        long[] kept = new long[arguments.size()];
        for (int row = 0; row < kept.length; row++) {
            kept[row] = fraction(seed + arguments.longAt(0, row)) < share ? 1 : 0;
        }
        return new LongVector(kept, kept.length, null);
    }

    /** A number from 0 up to 1 that looks random. */
    private static double fraction(long value) {
        return new SplittableRandom(value * GOLDEN_RATIO).nextDouble();
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
