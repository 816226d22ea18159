package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.function.Signature;
import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Kernel;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.Vector;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/** Applies a function or a cast to its evaluated operands. */
final class KernelEvaluator implements Evaluator {
    /** The name in a cast's signature. */
    static final String CAST = "cast";

    private final Kernel kernel;
    private final List<Evaluator> operands;
    private final Signature signature;
    private final boolean strict;
    private final boolean isVolatile;
    private final ZoneId zone;
    private final LongConsumer reserveText;
    /** What the reader is told of a failure. */
    private final UnaryOperator<RuntimeException> told;

    KernelEvaluator(
            Kernel kernel,
            List<Evaluator> operands,
            Signature signature,
            boolean strict,
            UnaryOperator<RuntimeException> told,
            EvaluationContext context) {
        this.kernel = kernel;
        this.operands = operands;
        this.signature = signature;
        this.strict = strict;
        this.told = told;
        this.isVolatile = FunctionCatalog.isVolatile(signature.name());
        this.zone = context.timeZone();
        this.reserveText = context.reserveText();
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
            return ConstantVector.ofNull(signature.result().layout(), size);
        }
        if (!allConstant && signature.result().layout() == Layout.BYTES) {
            // Text is seldom longer than that which it is made of. A kernel that makes more reserves the rest.
            reserveText.accept(
                    Arrays.stream(values).mapToLong(BytesVector::flatBytes).sum());
        }
        try {
            return allConstant
                    ? new ConstantVector(kernel.apply(Arguments.of(1, row(values, 0))), size)
                    : kernel.apply(Arguments.of(size, values));
        } catch (ArithmeticException | DateTimeException overflow) {
            throw told.apply(outOfRange(values, size, overflow));
        } catch (RuntimeException failure) {
            throw told.apply(failure);
        }
    }

    /** A kernel does not say which row overflowed, so the rows are tried one by one. */
    private AsterismException outOfRange(Vector[] values, int size, RuntimeException overflow) {
        int row = 0;
        while (row < size - 1 && succeeds(row(values, row))) {
            row++;
        }
        DataType type = signature.result();
        SqlState state = ArrayType.elementOf(type).kind().isNumeric()
                ? SqlState.NUMERIC_OUT_OF_RANGE
                : SqlState.DATETIME_OUT_OF_RANGE;
        return new AsterismException(state, describe(row(values, row)) + " is out of range for " + type, overflow);
    }

    private boolean succeeds(Vector[] row) {
        try {
            kernel.apply(Arguments.of(1, row));
            return true;
        } catch (ArithmeticException | DateTimeException overflow) {
            return false;
        } catch (RuntimeException failure) {
            throw told.apply(failure);
        }
    }

    private String describe(Vector[] row) {
        List<String> texts = new ArrayList<>();
        for (Vector value : row) {
            DataType type = signature.parameters().get(texts.size());
            String text =
                    value.isNull(0) ? "NULL" : ValueFormatter.of(type, zone).format(value.flatten(), 0);
            texts.add(type.kind().isNumeric() ? text : ValueParser.quote(text));
        }
        String name = signature.name();
        if (name.equals(CAST)) {
            return texts.get(0);
        }
        return Character.isLetter(name.charAt(0))
                ? name + "(" + String.join(", ", texts) + ")"
                : String.join(" " + name + " ", texts);
    }

    private static Vector[] row(Vector[] values, int row) {
        Vector[] single = new Vector[values.length];
        Arrays.setAll(single, i -> values[i].gather(new int[] {row}, 1));
        return single;
    }
}
