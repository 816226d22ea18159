package dev.asterism.planner.bind;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * A part of {@code FROM}, or all of it.
 *
 * @param fields what {@code *} lists, and a name without a qualifier may mean
 */
record FromItem(RelNode rel, List<Field> fields, List<Range> ranges) {
    /** A query's rows, which only an alias can qualify. */
    static FromItem of(BoundQuery query, @Nullable String alias) {
        List<Field> fields = new ArrayList<>();
        query.columns().forEach(column -> fields.add(new Field(column.name(), fields.size(), column.source())));
        return new FromItem(
                query.rel(), fields, alias == null ? List.of() : List.of(new Range(null, alias, fields, List.of())));
    }

    /** The same names over a relation that starts with the same fields. */
    FromItem over(RelNode wider) {
        return new FromItem(wider, fields, ranges);
    }

    int width() {
        return rel.getRowType().getFieldCount();
    }
}
