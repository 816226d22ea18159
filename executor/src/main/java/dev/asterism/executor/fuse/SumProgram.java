package dev.asterism.executor.fuse;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.loop.SumLoop;
import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.number.Integers;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Sums of exact arithmetic on columns, as the steps of one loop over 64-bit numbers. The loop does not check for overflow.
 * The sizes of the columns' values say afterwards whether a step could have left the range of its type.
 */
final class SumProgram {
    /** So that the JIT compiles the loop well. */
    private static final int MAX_STEPS = 64;

    /** Leaves room for the rounding of the doubles in which sizes are worked out. */
    private static final double MARGIN = 0.999;

    private enum Kind {
        COLUMN,
        CONSTANT,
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
    private boolean fusable = true;

    private SumProgram(EvaluationContext context) {
        this.context = context;
    }

    /** Null unless every expression is made of +, - and * on exact columns, literals and parameters. */
    static @Nullable SumProgram of(List<Expression> summed, EvaluationContext context) {
        SumProgram program = new SumProgram(context);
        summed.forEach(expression -> program.sums.add(program.step(expression)));
        return program.fusable ? program : null;
    }

    /** The channels that the loop's columns come from. */
    List<Integer> channels() {
        return channels;
    }

    long[] constants() {
        return constants.stream().mapToLong(Long::longValue).toArray();
    }

    /** The cells of one group. */
    int width() {
        return 1 + sums.size();
    }

    /** Whether every step and every sum of so many rows stayed in range, given what the loop found of the columns. */
    boolean wasExact(long[] magnitudes, int rows) {
        double[] sizes = new double[steps.size()];
        for (int i = 0; i < sizes.length; i++) {
            Step step = steps.get(i);
            sizes[i] = switch (step.kind) {
                case COLUMN -> magnitudes[step.left] + 1.0;
                case CONSTANT -> Math.abs((double) constants.get(step.left));
                case ADD, SUBTRACT -> sizes[step.left] + sizes[step.right];
                case MULTIPLY -> sizes[step.left] * sizes[step.right];
            };
            if (sizes[i] > step.limit) {
                return false;
            }
        }
        return sums.stream().allMatch(sum -> sizes[sum] * rows < MARGIN * Long.MAX_VALUE);
    }

    /** The body of a class that implements {@link SumLoop}. */
    String source() {
        StringBuilder before = new StringBuilder();
        StringBuilder row = new StringBuilder("int at = groups[row] * " + width() + ";\n");
        StringBuilder after = new StringBuilder();
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            UnaryOperator<String> fill = filler(i, step);
            switch (step.kind) {
                case COLUMN -> {
                    before.append(fill.apply("long[] column$i = columns[$left]; long size$i = 0;"));
                    row.append(fill.apply("long v$i = column$i[row]; size$i |= v$i ^ (v$i >> 63);"));
                    after.append(fill.apply("magnitudes[$left] = size$i;"));
                }
                case CONSTANT -> before.append(fill.apply("long v$i = constants[$left];"));
                case ADD -> row.append(fill.apply("long v$i = v$left + v$right;"));
                case SUBTRACT -> row.append(fill.apply("long v$i = v$left - v$right;"));
                case MULTIPLY -> row.append(fill.apply("long v$i = v$left * v$right;"));
            }
        }
        row.append("cells[at] += 1;\n");
        for (int i = 0; i < sums.size(); i++) {
            row.append("cells[at + " + (1 + i) + "] += v" + sums.get(i) + ";\n");
        }
        return "public void add(int count, int[] groups, long[][] columns, long[] constants, long[] cells, long[] magnitudes) {\n"
                + before + "for (int row = 0; row < count; row++) {\n" + row + "}\n" + after + "}\n";
    }

    private static UnaryOperator<String> filler(int index, Step step) {
        return text -> text.replace("$i", Integer.toString(index))
                        .replace("$left", Integer.toString(step.left))
                        .replace("$right", Integer.toString(step.right))
                + "\n";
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
        return digits < 0 || digits > DataType.MAX_SHORT_PRECISION
                ? refuse()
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
