package dev.asterism.executor.evaluate;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;

/** Applies a function or a cast to its evaluated operands. */
final class KernelEvaluator implements Evaluator {
    private final Kernel kernel;
    private final List<Evaluator> operands;
    private final DataType type;
    private final boolean strict;
    private final boolean isVolatile;

    KernelEvaluator(Kernel kernel, List<Evaluator> operands, DataType type, boolean strict, boolean isVolatile) {
        this.kernel = kernel;
        this.operands = operands;
        this.type = type;
        this.strict = strict;
        this.isVolatile = isVolatile;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.rowCount();
        Vector[] values = new Vector[operands.size()];
        boolean allConstant = !isVolatile;
        boolean allNull = size == 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = operands.get(i).evaluate(batch);
            allConstant &= values[i] instanceof ConstantVector;
            allNull |= strict && values[i] instanceof ConstantVector constant && constant.mayHaveNulls();
        }
        if (allNull) {
            return ConstantVector.ofNull(type.layout(), size);
        }
        if (allConstant) {
            Arrays.setAll(values, i -> new ConstantVector(((ConstantVector) values[i]).value(), 1));
            return new ConstantVector(apply(Arguments.of(1, values)), size);
        }
        return apply(Arguments.of(size, values));
    }

    private FlatVector apply(Arguments arguments) {
        try {
            return kernel.apply(arguments);
        } catch (ArithmeticException | DateTimeException overflow) {
            SqlState state = type.kind().isNumeric() ? SqlState.NUMERIC_OUT_OF_RANGE : SqlState.DATETIME_OUT_OF_RANGE;
            throw new AsterismException(state, "value is out of range for " + type, overflow);
        }
    }
}
