package dev.asterism.executor.scan;

import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Relation;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.Values;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Derives from a condition a test of a block's bounds that is false only when no row of it can pass. */
final class BlockPruning {
    /** Testing more alternatives than this for each block would cost as much as filtering it. */
    private static final int MAX_ALTERNATIVES = 256;

    private BlockPruning() {}

    static Predicate<BlockCursor> of(Expression written, EvaluationContext context) {
        Expression condition = Memberships.asList(written, context);
        if (condition.operands().size() > MAX_ALTERNATIVES) {
            return cursor -> true;
        }
        if (condition instanceof And and) {
            List<Predicate<BlockCursor>> tests = ofEach(and.operands(), context);
            return cursor -> tests.stream().allMatch(test -> test.test(cursor));
        }
        if (condition instanceof Or or) {
            return any(ofEach(or.operands(), context));
        }
        if (condition instanceof In in) {
            return any(in.candidates().stream()
                    .filter(candidate -> !(candidate instanceof Literal literal && literal.value() == null))
                    .map(candidate -> of(ColumnComparison.of(in.value(), Relation.EQUAL, candidate, context)))
                    .toList());
        }
        if (condition instanceof IsNull test && test.operand() instanceof Column column) {
            return cursor -> nullCount(cursor, column) > 0;
        }
        if (condition instanceof Not not
                && not.operand() instanceof IsNull test
                && test.operand() instanceof Column column) {
            return cursor -> nullCount(cursor, column) < cursor.rowCount();
        }
        return of(ColumnComparison.of(condition, context));
    }

    private static List<Predicate<BlockCursor>> ofEach(List<Expression> conditions, EvaluationContext context) {
        return conditions.stream().map(condition -> of(condition, context)).toList();
    }

    private static Predicate<BlockCursor> any(List<Predicate<BlockCursor>> tests) {
        return cursor -> tests.stream().anyMatch(test -> test.test(cursor));
    }

    private static int nullCount(BlockCursor cursor, Column column) {
        return cursor.bounds(column.channel()).nullCount(cursor.block());
    }

    private static Predicate<BlockCursor> of(@Nullable ColumnComparison comparison) {
        if (comparison == null) {
            return cursor -> true;
        }
        RangeFilter range = RangeFilter.of(comparison);
        if (range != null) {
            return cursor -> range.coverage(cursor) != Coverage.NONE;
        }
        FlatVector value = inStoredForm(comparison);
        if (value == null) {
            return cursor -> true;
        }
        FlatVector key = KeyForm.of(comparison.column().type()).keys(value);
        return cursor -> mayHold(comparison, key, cursor);
    }

    /** The value as the column would hold it; null when it could not, exactly. */
    private static @Nullable FlatVector inStoredForm(ColumnComparison comparison) {
        DataType stored = comparison.column().type();
        if (stored.layout() == Layout.LONG) {
            return null;
        }
        if (!stored.kind().isExactAtAnyScale()) {
            return Values.single(comparison.valueType(), comparison.value());
        }
        Object number = Values.exactly(comparison.value(), stored);
        return number == null ? null : Values.single(stored, number);
    }

    private static boolean mayHold(ColumnComparison comparison, FlatVector value, BlockCursor cursor) {
        BlockBounds bounds = cursor.bounds(comparison.column().channel());
        int block = cursor.block();
        if (bounds.nullCount(block) == cursor.rowCount()) {
            return false;
        }
        int least = bounds.minimums().isNull(block) ? -1 : bounds.minimums().compare(block, value, 0);
        int greatest = bounds.maximums().isNull(block) ? 1 : bounds.maximums().compare(block, value, 0);
        return switch (comparison.relation()) {
            case EQUAL, NOT_DISTINCT -> least <= 0 && greatest >= 0;
            case NOT_EQUAL -> least != 0 || greatest != 0;
            case LESS -> least < 0;
            case LESS_OR_EQUAL -> least <= 0;
            case GREATER -> greatest > 0;
            case GREATER_OR_EQUAL -> greatest >= 0;
        };
    }
}
