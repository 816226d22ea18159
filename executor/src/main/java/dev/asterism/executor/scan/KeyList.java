package dev.asterism.executor.scan;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** A column {@code IN} some whole numbers or dates that lie close together, which a scan tests as it does a join's keys. */
record KeyList(int channel, KeySet keys) {
    private static final long MOST_SPAN = 1 << 22;

    /** Null if the condition has another form, or its bitmap would be large beside so many rows. */
    static @Nullable KeyList of(Expression condition, long rows, EvaluationContext context) {
        if (!(condition instanceof In in)
                || !(in.value() instanceof Column column)
                || in.candidates().isEmpty()) {
            return null;
        }
        TypeKind kind = column.type().kind();
        long[] values = new long[in.candidates().size()];
        for (int i = 0; i < values.length; i++) {
            Expression candidate = in.candidates().get(i);
            boolean isAlike = kind.isInteger()
                    ? candidate.type().kind().isInteger()
                    : kind == TypeKind.DATE && candidate.type().kind() == kind;
            ColumnComparison equality =
                    isAlike ? ColumnComparison.of(column, Relation.EQUAL, candidate, context) : null;
            if (equality == null) {
                return null;
            }
            values[i] = ((LongVector) Values.single(candidate.type(), equality.value())).values()[0];
        }
        LongSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        if (!KeySet.isWithin(range.getMin(), range.getMax(), Math.min(MOST_SPAN, rows))) {
            return null;
        }
        long origin = KeySet.originOf(range.getMin());
        long[] words = new long[KeySet.wordsFor(range.getMin(), range.getMax())];
        Arrays.stream(values).forEach(value -> Bitmaps.set(words, (int) (value - origin)));
        return new KeyList(column.channel(), new KeySet(origin, words));
    }
}
