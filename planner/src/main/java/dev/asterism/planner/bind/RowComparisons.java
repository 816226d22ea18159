package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Relation;
import java.util.List;
import java.util.stream.IntStream;

/** Compares two rows field by field. */
final class RowComparisons {
    /** Compares the two fields at a position. */
    interface Pair {
        Expression compare(Relation relation, int position);
    }

    private RowComparisons() {}

    static Expression of(Relation relation, int width, Pair pair) {
        if (relation == Relation.EQUAL || relation == Relation.NOT_EQUAL || relation == Relation.NOT_DISTINCT) {
            List<Expression> pairs = IntStream.range(0, width)
                    .mapToObj(i -> pair.compare(relation, i))
                    .toList();
            return relation == Relation.NOT_EQUAL ? Coercions.or(pairs) : Coercions.and(pairs);
        }
        // The first field that differs decides.
        Relation strict =
                relation == Relation.LESS || relation == Relation.LESS_OR_EQUAL ? Relation.LESS : Relation.GREATER;
        Expression rest = pair.compare(relation, width - 1);
        for (int i = width - 2; i >= 0; i--) {
            Expression tied = Coercions.and(List.of(pair.compare(Relation.EQUAL, i), rest));
            rest = Coercions.or(List.of(pair.compare(strict, i), tied));
        }
        return rest;
    }
}
