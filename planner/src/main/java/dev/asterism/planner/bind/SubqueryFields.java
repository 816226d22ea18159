package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.SubqueryField;
import dev.asterism.planner.syntax.WriteClauses;
import java.util.List;

/** Binds the subquery of {@code SET (a, b) = (SELECT ...)} once, so that all its fields come from one row. */
final class SubqueryFields {
    private SubqueryFields() {}

    /** Tells the binder's scope the value of each such field. */
    static void bind(List<WriteClauses.Assignment> assignments, ExpressionBinder binder) {
        BoundQuery query = null;
        for (WriteClauses.Assignment assignment : assignments) {
            if (assignment.value() instanceof SubqueryField field
                    && binder.scope().precomputed(field) == null) {
                query = query == null || field.position == 0 ? binder.subquery(field.query) : query;
                if (query.columns().size() != field.count) {
                    throw Problems.syntax(
                            "the subquery gives %d values for %d columns"
                                    .formatted(query.columns().size(), field.count),
                            field);
                }
                binder.scope()
                        .precompute(
                                field,
                                binder.binding()
                                        .references()
                                        .defer(
                                                new References.Scalar(query.rows(), field.position),
                                                List.of(),
                                                query.types().get(field.position)));
            }
        }
    }
}
