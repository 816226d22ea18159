package dev.asterism.planner.bind;

import dev.asterism.planner.syntax.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What a query sees beyond itself.
 *
 * @param outer the row of the query that it is nested in
 * @param withQueries the queries of enclosing {@code WITH} clauses, innermost first
 */
record Environment(@Nullable Scope outer, List<WithQuery> withQueries) {
    static final Environment EMPTY = new Environment(null, List.of());

    /** A named query. Each call of the supplier is one use of it. */
    record WithQuery(String name, Function<SqlNode, BoundQuery> use) {}

    Environment inside(Scope scope) {
        return new Environment(scope, withQueries);
    }

    Environment with(WithQuery query) {
        return new Environment(
                outer, Stream.concat(Stream.of(query), withQueries.stream()).toList());
    }

    Optional<WithQuery> find(String name) {
        return withQueries.stream()
                .filter(query -> Names.same(query.name(), name))
                .findFirst();
    }
}
