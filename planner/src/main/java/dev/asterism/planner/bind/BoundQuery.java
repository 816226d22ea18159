package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expressions;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A query's rows, with what the logical tree does not keep of its columns. */
public record BoundQuery(Projection rows, List<Column> columns) {
    /**
     * A column of a query.
     *
     * @param source the column of a table or a view that it is, unchanged
     * @param untyped whether it is a quoted literal, which a set operation or an insert may still give a type
     * @param computed whether the size of its type was worked out, and not chosen in a definition or a cast
     */
    public record Column(String name, @Nullable Source source, boolean untyped, boolean nullable, boolean computed) {
        static Column named(String name, boolean nullable) {
            return new Column(name, null, false, nullable, true);
        }
    }

    public record Source(RelationName relation, String column, boolean identity) {}

    public List<DataType> types() {
        return Expressions.types(rows.fields());
    }

    /** Gives the first columns other names. Their types are settled from here on. */
    BoundQuery renamed(List<String> names, SqlNode where) {
        if (names.size() > columns.size()) {
            throw Problems.at(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "%d names are given for %d columns".formatted(names.size(), columns.size()),
                    where);
        }
        List<Column> renamed = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            renamed.add(new Column(
                    i < names.size() ? names.get(i) : columns.get(i).name(),
                    columns.get(i).source(),
                    false,
                    columns.get(i).nullable(),
                    columns.get(i).computed()));
        }
        return new BoundQuery(rows, renamed);
    }
}
