package dev.asterism.executor.scalar.json;

import dev.asterism.executor.scalar.json.PathNode.Step;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;

/** The numbers of a path, which are exact and of any length. */
final class PathArithmetic {
    private static final int QUOTIENT_DIGITS = 16;
    private static final int MAX_QUOTIENT_SCALE = 1000;
    private static final MathContext DOUBLE_DIGITS = new MathContext(15);

    private PathArithmetic() {}

    static Json item(BigDecimal number) {
        try {
            return JsonBuilder.jsonb().number(number).build();
        } catch (AsterismException tooLong) {
            throw new PathFailure(SqlState.NUMERIC_OUT_OF_RANGE, "a number in a JSON path is out of range");
        }
    }

    static PathNode binary(char operator, PathNode left, PathNode right) {
        return (scope, sink) -> {
            BigDecimal first = single(scope.operand(left), operator);
            BigDecimal second = single(scope.operand(right), operator);
            if ((operator == '/' || operator == '%') && second.signum() == 0) {
                throw new PathFailure(SqlState.DIVISION_BY_ZERO, "division by zero");
            }
            int scale = Math.max(first.scale(), second.scale());
            return sink.test(item(
                    switch (operator) {
                        case '+' -> first.add(second);
                        case '-' -> first.subtract(second);
                        case '*' -> first.multiply(second);
                        case '/' -> first.divide(second, quotientScale(first, second), RoundingMode.HALF_UP);
                        default -> first.remainder(second).setScale(scale, RoundingMode.HALF_UP);
                    }));
        };
    }

    static PathNode signed(boolean negative, PathNode operand) {
        return (scope, sink) -> {
            for (Json item : scope.operand(operand)) {
                if (!item.isNumber()) {
                    throw new PathFailure(SqlState.JSON_NUMBER_NOT_FOUND, "a sign in a JSON path needs numbers");
                }
                if (!sink.test(negative ? item(item.number().negate()) : item)) {
                    return false;
                }
            }
            return true;
        };
    }

    static Step method(String name, UnaryOperator<BigDecimal> function) {
        return (item, scope, sink) -> {
            if (!item.isNumber()) {
                throw notNumeric(name);
            }
            return sink.test(item(function.apply(item.number())));
        };
    }

    /** A number stays as it is, if a double can hold it. A string is read as a double. */
    static Json asDouble(Json item) {
        if (!item.isNumber() && !item.isString()) {
            throw notNumeric("double");
        }
        double value;
        try {
            value = (Double) ValueParser.of(DataType.DOUBLE, ZoneOffset.UTC).parse(item.text());
        } catch (AsterismException malformed) {
            throw notNumeric("double");
        }
        if (!Double.isFinite(value)) {
            throw notNumeric("double");
        }
        return item.isNumber() ? item : item(new BigDecimal(value, DOUBLE_DIGITS).stripTrailingZeros());
    }

    /** PostgreSQL's choice, which counts digits in groups of four. */
    private static int quotientScale(BigDecimal dividend, BigDecimal divisor) {
        int groups = group(dividend) - group(divisor) - (leadingGroup(dividend) <= leadingGroup(divisor) ? 1 : 0);
        int scale = Math.max(QUOTIENT_DIGITS - 4 * groups, Math.max(dividend.scale(), divisor.scale()));
        return Math.min(scale, MAX_QUOTIENT_SCALE);
    }

    private static int group(BigDecimal number) {
        return number.signum() == 0 ? 0 : Math.floorDiv(number.precision() - number.scale() - 1, 4);
    }

    private static int leadingGroup(BigDecimal number) {
        return number.abs().movePointLeft(4 * group(number)).intValue();
    }

    private static BigDecimal single(List<Json> items, char operator) {
        if (items.size() != 1 || !items.get(0).isNumber()) {
            throw new PathFailure(
                    SqlState.SINGLE_JSON_ITEM_REQUIRED, operator + " in a JSON path needs one number on each side");
        }
        return items.get(0).number();
    }

    private static PathFailure notNumeric(String method) {
        return new PathFailure(SqlState.NON_NUMERIC_JSON_ITEM, "." + method + "() in a JSON path needs a number");
    }
}
