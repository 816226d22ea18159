package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.PlanNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of {@code FROM}, or all of it.
 *
 * @param row one of the {@link References} for each field, named or not
 * @param fields what {@code *} lists, and a name without a qualifier may mean
 */
record FromItem(PlanNode plan, List<Column> row, List<Field> fields, List<Range> ranges) {
    /** A query's rows, which only an alias can qualify. */
    static FromItem of(BoundQuery query, @Nullable String alias, Binding binding) {
        List<Field> fields = new ArrayList<>();
        List<Column> row = new ArrayList<>();
        for (BoundQuery.Column column : query.columns()) {
            row.add(binding.references().to(query.rows().fields().get(row.size()), column.nullable()));
            fields.add(new Field(column.name(), fields.size(), column.source(), column.computed()));
        }
        return new FromItem(
                query.rows().plan(),
                row,
                fields,
                alias == null ? List.of() : List.of(new Range(null, alias, fields, List.of())));
    }

    /** The same names over other rows that start with the same fields. */
    FromItem over(PlanNode other, List<Column> otherRow) {
        return new FromItem(other, otherRow, fields, ranges);
    }

    FromItem over(PlanNode other) {
        return over(other, row);
    }

    /** The same rows under other names. */
    FromItem named(List<Field> otherFields, Range... otherRanges) {
        return new FromItem(plan, row, otherFields, List.of(otherRanges));
    }

    int width() {
        return row.size();
    }
}
