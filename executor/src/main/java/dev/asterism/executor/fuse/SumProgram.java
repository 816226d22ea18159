package dev.asterism.executor.fuse;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.number.Integers;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sums of exact arithmetic on columns, as steps over arrays of 64-bit numbers. No step checks for overflow. The sizes of
 * the columns' values say beforehand whether one could leave the range of its type.
 */
final class SumProgram {
    /** Each step has an array, and together they should stay in the processor's own cache. */
    private static final int MAX_STEPS = 64;

    /** Leaves room for the rounding of the doubles in which sizes are worked out. */
    private static final double MARGIN = 0.999;

    private enum Kind {
        COLUMN,
        CONSTANT,
        /** A cast that changes no value, but may have a smaller range. */
        SAME,
        ADD,
        SUBTRACT,
        MULTIPLY
    }

    /** The operands are earlier steps, or a position among the columns or constants. */
    private record Step(Kind kind, int left, int right, double limit) {}

    private final EvaluationContext context;
    private final List<Step> steps = new ArrayList<>();
    private final Map<Expression, Integer> known = new HashMap<>();
    private final List<Integer> channels = new ArrayList<>();
    private final List<Long> constants = new ArrayList<>();
    private final List<Integer> sums = new ArrayList<>();
    private final List<Integer> columnSteps = new ArrayList<>();
    private final List<BitSet> sumColumns = new ArrayList<>();
    private boolean fusable = true;

    private SumProgram(EvaluationContext context) {
        this.context = context;
    }

    /** Null unless every expression is made of +, - and * on exact columns, literals and parameters. */
    static @Nullable SumProgram of(List<Expression> summed, EvaluationContext context) {
        SumProgram program = new SumProgram(context);
        summed.forEach(expression -> program.sums.add(program.step(expression)));
        for (Expression expression : summed) {
            BitSet read = Expressions.channels(expression);
            BitSet columns = new BitSet();
            for (int i = 0; i < program.channels.size(); i++) {
                columns.set(i, read.get(program.channels.get(i)));
            }
            program.sumColumns.add(columns);
        }
        return program.fusable ? program : null;
    }

    /** The channels that the program's columns come from. */
    List<Integer> channels() {
        return channels;
    }

    int sumCount() {
        return sums.size();
    }

    int operations() {
        return steps.size() - channels.size() - constants.size();
    }

    int stepOfColumn(int column) {
        return columnSteps.get(column);
    }

    int stepOfSum(int sum) {
        return sums.get(sum);
    }

    /** The columns that a sum reads. It is NULL where any of them is. */
    BitSet columnsOfSum(int sum) {
        return sumColumns.get(sum);
    }

    /** The largest size of a summed value, given those of the columns; infinite if a step might leave its range. */
    double largestSum(double[] columnSizes) {
        double[] sizes = new double[steps.size()];
        for (int i = 0; i < sizes.length; i++) {
            Step step = steps.get(i);
            sizes[i] = switch (step.kind) {
                case COLUMN -> columnSizes[step.left];
                case CONSTANT -> Math.abs((double) constants.get(step.left));
                case SAME -> sizes[step.left];
                case ADD, SUBTRACT -> sizes[step.left] + sizes[step.right];
                case MULTIPLY -> sizes[step.left] * sizes[step.right];
            };
            if (sizes[i] > step.limit) {
                return Double.POSITIVE_INFINITY;
            }
        }
        double largest = 0;
        for (int sum : sums) {
            largest = Math.max(largest, sizes[sum]);
        }
        return largest;
    }

    /** An array for the values of each step. */
    long[][] newValues(int rows) {
        long[][] values = new long[steps.size()][];
        for (int i = 0; i < values.length; i++) {
            values[i] = steps.get(i).kind == Kind.SAME ? values[steps.get(i).left] : new long[rows];
        }
        return values;
    }

    /** Computes every step from the values of the columns. */
    void evaluate(long[][] values, int count) {
        for (int i = 0; i < values.length; i++) {
            Step step = steps.get(i);
            switch (step.kind) {
                case COLUMN, SAME -> {}
                case CONSTANT -> Arrays.fill(values[i], 0, count, constants.get(step.left));
                case ADD -> sum(values[step.left], values[step.right], count, values[i]);
                case SUBTRACT -> difference(values[step.left], values[step.right], count, values[i]);
                case MULTIPLY -> product(values[step.left], values[step.right], count, values[i]);
            }
        }
    }

    private static void sum(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = left[i] + right[i];
        }
    }

    private static void difference(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = left[i] - right[i];
        }
    }

    private static void product(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = left[i] * right[i];
        }
    }

    private int step(Expression expression) {
        if (!fusable || !expression.type().kind().isExact()) {
            return refuse();
        }
        Integer step = known.get(expression);
        if (step == null) {
            step = newStep(expression);
            known.put(expression, step);
        }
        return step;
    }

    private int newStep(Expression expression) {
        DataType type = expression.type();
        if (expression instanceof Column column) {
            channels.add(column.channel());
            columnSteps.add(steps.size());
            return add(Kind.COLUMN, channels.size() - 1, 0, Double.POSITIVE_INFINITY);
        }
        if (expression instanceof Expression.Leaf) {
            FlatVector value = Values.single(type, Evaluators.constant(expression, context));
            return value instanceof LongVector number && !number.isNull(0) ? constant(number.values()[0]) : refuse();
        }
        if (expression instanceof Cast cast) {
            return shifted(
                    step(cast.operand()), type.scale() - cast.operand().type().scale(), type);
        }
        if (!(expression instanceof Call call) || call.operands().size() != 2) {
            return refuse();
        }
        Expression left = call.operands().get(0);
        Expression right = call.operands().get(1);
        return switch (call.function()) {
            case "+" -> add(Kind.ADD, aligned(left, type), aligned(right, type), limit(type));
            case "-" -> add(Kind.SUBTRACT, aligned(left, type), aligned(right, type), limit(type));
            case "*" ->
                type.scale() == left.type().scale() + right.type().scale()
                        ? add(Kind.MULTIPLY, step(left), step(right), limit(type))
                        : refuse();
            default -> refuse();
        };
    }

    private int aligned(Expression operand, DataType type) {
        int digits = type.scale() - operand.type().scale();
        return digits == 0 ? step(operand) : shifted(step(operand), digits, type);
    }

    private int shifted(int step, int digits, DataType type) {
        if (digits < 0 || digits > DataType.MAX_SHORT_PRECISION) {
            return refuse();
        }
        return digits == 0
                ? add(Kind.SAME, step, 0, limit(type))
                : add(Kind.MULTIPLY, step, constant(Decimals.powerOfTen(digits)), limit(type));
    }

    private static double limit(DataType type) {
        double largest =
                type.kind().isInteger() ? Math.pow(2, Integers.bits(type) - 1) : Math.pow(10, type.precision());
        return MARGIN * Math.min(largest, 0x1p63) - 1;
    }

    private int constant(long value) {
        constants.add(value);
        return add(Kind.CONSTANT, constants.size() - 1, 0, Double.POSITIVE_INFINITY);
    }

    private int add(Kind kind, int left, int right, double limit) {
        steps.add(new Step(kind, left, right, limit));
        return steps.size() > MAX_STEPS ? refuse() : steps.size() - 1;
    }

    private int refuse() {
        fusable = false;
        return 0;
    }
}
