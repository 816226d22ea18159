package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a join's condition that compares a value of the build row with one of the probe row, in that order. The two have
 * one layout and scale, and each reads its own side's channels.
 *
 * @param buildNullPasses whether the condition also holds if that value is NULL, as in {@code d < until OR until IS NULL}
 */
record Clue(Expression build, Relation relation, Expression probe, boolean buildNullPasses, boolean probeNullPasses) {
    /** Null if the condition is not of that form. */
    static @Nullable Clue of(Expression condition, int probeWidth) {
        List<Expression> tests = new ArrayList<>();
        List<Expression> nulls = new ArrayList<>();
        for (Expression branch : condition instanceof Or ? condition.operands() : List.of(condition)) {
            if (branch instanceof IsNull isNull) {
                nulls.add(isNull.operand());
            } else {
                tests.add(branch);
            }
        }
        if (tests.size() != 1 || !(tests.get(0) instanceof Comparison written) || Evaluators.isVolatile(written)) {
            return null;
        }
        Comparison ordered = readsOnlyBuild(written.left(), probeWidth)
                ? written
                : new Comparison(
                        written.relation().mirrored(), /* left= */ written.right(), /* right= */ written.left());
        Expression build = ordered.left();
        Expression probe = ordered.right();
        if (!readsOnlyBuild(build, probeWidth)
                || Expressions.channels(probe).isEmpty()
                || Expressions.channels(probe).length() > probeWidth
                || !nulls.stream().allMatch(value -> isSameValue(build, value) || isSameValue(probe, value))) {
            return null;
        }
        DataType common = commonType(build.type(), probe.type());
        return common == null
                ? null
                : new Clue(
                        convert(
                                Expressions.replaceColumns(
                                        build, column -> new Column(column.channel() - probeWidth, column.type())),
                                common),
                        ordered.relation(),
                        convert(probe, common),
                        nulls.stream().anyMatch(value -> isSameValue(build, value)),
                        nulls.stream().anyMatch(value -> isSameValue(probe, value)));
    }

    boolean isEquality() {
        return (relation == Relation.EQUAL || relation == Relation.NOT_DISTINCT)
                && !buildNullPasses
                && !probeNullPasses;
    }

    boolean isBound() {
        return relation != Relation.EQUAL && relation != Relation.NOT_DISTINCT && relation != Relation.NOT_EQUAL;
    }

    private static boolean readsOnlyBuild(Expression value, int probeWidth) {
        return Expressions.channels(value).nextSetBit(0) >= probeWidth;
    }

    private static boolean isSameValue(Expression compared, Expression tested) {
        return compared.equals(tested)
                || (compared instanceof Cast cast && cast.operand().equals(tested));
    }

    /** Only exact numbers are compared without having been brought to one type. */
    private static @Nullable DataType commonType(DataType first, DataType second) {
        if (first.kind() == TypeKind.NULL || second.kind() == TypeKind.NULL) {
            return null;
        }
        if (isHeldAs(first, second)) {
            return first;
        }
        if (!first.kind().isExact() || !second.kind().isExact()) {
            return first.kind().isExactAtAnyScale() && second.kind().isExactAtAnyScale() ? DataType.NUMERIC : null;
        }
        int scale = Math.max(first.scale(), second.scale());
        int precision = scale + Math.max(wholeDigits(first), wholeDigits(second));
        return precision <= DataType.MAX_PRECISION ? DataType.decimal(precision, scale) : DataType.NUMERIC;
    }

    private static int wholeDigits(DataType exact) {
        return TypeRules.asDecimal(exact).precision() - exact.scale();
    }

    private static boolean isHeldAs(DataType type, DataType other) {
        return type.layout() == other.layout()
                && type.scale() == other.scale()
                && KeyForm.of(type).equals(KeyForm.of(other));
    }

    private static Expression convert(Expression value, DataType type) {
        return isHeldAs(value.type(), type) ? value : new Cast(value, type, false);
    }
}
