package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.scalar.number.Integers;
import dev.asterism.executor.scalar.number.Quotients;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Evaluates one row at a time on boxed values, as plainly as possible. */
final class Reference {
    /** The row raises an error. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final SqlState state;

        Failure(SqlState state) {
            super(null, null, false, false);
            this.state = state;
        }
    }

    private Reference() {}

    static Object evaluate(Expression expression, List<Object> row) {
        List<Expression> operands = expression.operands();
        if (expression instanceof Expression.Column column) {
            return row.get(column.channel());
        }
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        if (expression instanceof Expression.And || expression instanceof Expression.Or) {
            return logic(operands, expression instanceof Expression.Or, row);
        }
        if (expression instanceof Expression.In in) {
            return logic(
                    in.candidates().stream()
                            .<Expression>map(
                                    candidate -> new Expression.Comparison(Relation.EQUAL, in.value(), candidate))
                            .toList(),
                    true,
                    row);
        }
        if (expression instanceof Expression.Case) {
            int branch = 0;
            while (branch < operands.size() - 1 && !Boolean.TRUE.equals(evaluate(operands.get(branch), row))) {
                branch += 2;
            }
            return evaluate(operands.get(Math.min(branch + 1, operands.size() - 1)), row);
        }
        if (expression instanceof Expression.Coalesce) {
            return operands.stream()
                    .map(operand -> evaluate(operand, row))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        return eager(
                expression,
                operands.stream().map(operand -> evaluate(operand, row)).toList());
    }

    private static Object eager(Expression expression, List<Object> values) {
        if (expression instanceof Expression.IsNull) {
            return values.get(0) == null;
        }
        if (values.stream().anyMatch(Objects::isNull)) {
            return expression instanceof Expression.Comparison comparison
                            && comparison.relation() == Relation.NOT_DISTINCT
                    ? (Object) values.stream().allMatch(Objects::isNull)
                    : null;
        }
        if (expression instanceof Expression.Comparison comparison) {
            int order = compare(values.get(0), values.get(1));
            return switch (comparison.relation()) {
                case EQUAL, NOT_DISTINCT -> order == 0;
                case NOT_EQUAL -> order != 0;
                case LESS -> order < 0;
                case LESS_OR_EQUAL -> order <= 0;
                case GREATER -> order > 0;
                case GREATER_OR_EQUAL -> order >= 0;
            };
        }
        if (expression instanceof Expression.Call call) {
            return values.get(0) instanceof String text
                    ? text(call.function(), text, values)
                    : fit(exact(call, values), call.type());
        }
        if (values.get(0) instanceof Double number) {
            if (!Double.isFinite(number)) {
                throw new Failure(SqlState.NUMERIC_OUT_OF_RANGE);
            }
            return fit(BigDecimal.valueOf(number), expression.type());
        }
        return expression instanceof Expression.Not
                ? (Object) !(Boolean) values.get(0)
                : fit(decimal(values.get(0)), expression.type());
    }

    private static Boolean logic(List<Expression> operands, boolean decisive, List<Object> row) {
        Boolean result = !decisive;
        for (Expression operand : operands) {
            Boolean value = (Boolean) evaluate(operand, row);
            if (value == null) {
                result = null;
            } else if (value == decisive) {
                return decisive;
            }
        }
        return result;
    }

    private static int compare(Object left, Object right) {
        if (left instanceof Double number) {
            return Double.compare(number + 0.0, (Double) right + 0.0);
        }
        if (left instanceof String text) {
            return Arrays.compare(
                    text.codePoints().toArray(), ((String) right).codePoints().toArray());
        }
        return decimal(left).compareTo(decimal(right));
    }

    private static BigDecimal decimal(Object value) {
        if (value instanceof Interval span) {
            return BigDecimal.valueOf((span.months() * 30L + span.days()) * Interval.MICROS_PER_DAY + span.micros());
        }
        return value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value;
    }

    private static BigDecimal exact(Expression.Call call, List<Object> values) {
        BigDecimal left = decimal(values.get(0));
        BigDecimal right = decimal(values.get(values.size() - 1));
        if (right.signum() == 0 && "/%".contains(call.function())) {
            throw new Failure(SqlState.DIVISION_BY_ZERO);
        }
        return switch (call.function()) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" ->
                left.divide(
                        right,
                        call.type().equals(DataType.NUMERIC)
                                ? Quotients.scale(left, right)
                                : call.type().scale(),
                        call.type().kind().isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_UP);
            case "%" -> left.remainder(right).setScale(Math.max(left.scale(), right.scale()));
            case "negate" -> left.negate();
            case "abs" -> left.abs();
            case "round" -> left.setScale(values.size() == 1 ? 0 : right.intValueExact(), RoundingMode.HALF_UP);
            case "trunc" -> left.setScale(values.size() == 1 ? 0 : right.intValueExact(), RoundingMode.DOWN);
            case "floor" -> left.setScale(0, RoundingMode.FLOOR);
            case "ceil" -> left.setScale(0, RoundingMode.CEILING);
            default -> throw new IllegalArgumentException(call.function());
        };
    }

    private static Object fit(BigDecimal value, DataType type) {
        if (type.kind() == TypeKind.DOUBLE) {
            return Double.parseDouble(value.toString());
        }
        if (type.kind() == TypeKind.NUMERIC) {
            return value.setScale(Math.max(0, value.scale()));
        }
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (type.kind().isInteger()
                ? rounded.toBigInteger().bitLength() >= Integers.bits(type)
                : rounded.precision() > type.precision()) {
            throw new Failure(SqlState.NUMERIC_OUT_OF_RANGE);
        }
        return type.kind().isInteger() ? (Object) rounded.longValue() : rounded;
    }

    private static Object text(String function, String text, List<Object> values) {
        List<String> letters = text.codePoints().mapToObj(Character::toString).toList();
        Object second = values.get(values.size() - 1);
        return switch (function) {
            case "length" -> (long) letters.size();
            case "upper" -> text.toUpperCase(Locale.ROOT);
            case "lower" -> text.toLowerCase(Locale.ROOT);
            case "||" -> text + second;
            case "strpos" ->
                text.contains((String) second) ? text.codePointCount(0, text.indexOf((String) second)) + 1L : 0L;
            case "like" -> like((String) second).matcher(text).matches();
            case "ilike" ->
                like(((String) second).toLowerCase(Locale.ROOT))
                        .matcher(text.toLowerCase(Locale.ROOT))
                        .matches();
            case "ltrim" ->
                letters.stream().dropWhile(((String) second)::contains).collect(Collectors.joining());
            case "rtrim" -> second.equals("") ? text : text.replaceAll("[" + second + "]+$", "");
            case "substring" -> letters(letters, (Long) second, Long.MAX_VALUE);
            case "left" -> letters(letters, 1, (Long) second < 0 ? letters.size() + (Long) second : (Long) second);
            case "right" ->
                letters(letters, 1 - (Long) second + ((Long) second < 0 ? 0 : letters.size()), Long.MAX_VALUE);
            default -> throw new IllegalArgumentException(function);
        };
    }

    private static String letters(List<String> letters, long first, long last) {
        return IntStream.range(0, letters.size())
                .filter(index -> index + 1L >= first && index + 1L <= last)
                .mapToObj(letters::get)
                .collect(Collectors.joining());
    }

    private static Pattern like(String pattern) {
        return Pattern.compile(pattern.replace("%", ".*").replace('_', '.'));
    }
}
