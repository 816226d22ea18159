package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** Lines up the columns of {@code UNION BY NAME}. */
final class ColumnsByName {
    private ColumnsByName() {}

    /** Each query with the columns of all, in the order in which they first appear. Those that it lacks are NULL. */
    static List<BoundQuery> align(List<BoundQuery> queries, SqlNode where) {
        Map<String, String> names = new LinkedHashMap<>();
        queries.forEach(query ->
                query.columns().forEach(column -> names.putIfAbsent(Names.key(column.name()), column.name())));
        Limit.COLUMNS.check(names.size());
        return queries.stream().map(query -> align(query, names, where)).toList();
    }

    private static BoundQuery align(BoundQuery query, Map<String, String> names, SqlNode where) {
        Map<String, Integer> positions = new HashMap<>();
        for (BoundQuery.Column column : query.columns()) {
            if (positions.put(Names.key(column.name()), positions.size()) != null) {
                throw Problems.at(
                        SqlState.AMBIGUOUS_COLUMN,
                        "a query of UNION BY NAME has two columns named \"" + column.name() + "\"",
                        where);
            }
        }
        List<Expression> fields = new ArrayList<>();
        List<BoundQuery.Column> columns = new ArrayList<>();
        names.forEach((key, name) -> {
            Integer position = positions.get(key);
            fields.add(
                    position == null
                            ? new Literal(null, DataType.NULL)
                            : query.rows().fields().get(position));
            columns.add(
                    position == null
                            ? BoundQuery.Column.named(name, true)
                            : query.columns().get(position));
        });
        return new BoundQuery(new Projection(query.rows().plan(), fields), columns);
    }
}
