package dev.asterism.calcite;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.runtime.FlatLists;
import org.jspecify.annotations.Nullable;

/**
 * A query that Calcite's generated code runs, perhaps many times.
 *
 * @param placesKept the most places of a {@code NUMERIC} that Calcite would not round
 */
record PushedQuery(Database database, Sql sql, List<RelDataType> columns, int placesKept)
        implements Bindable<@Nullable Object> {
    private static final String INDENT = "    ";

    @Override
    public Enumerable<@Nullable Object> bind(DataContext context) {
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<@Nullable Object> enumerator() {
                return new Rows(PushedQuery.this, context);
            }
        };
    }

    /** Asterism's plan, a node to a line. */
    String explain() {
        return database.call(connection -> {
            try (PreparedStatement statement = connection.prepareStatement("EXPLAIN " + sql.text())) {
                bindParameters(statement, parameter -> Constants.sample(parameter.getType()));
                StringBuilder plan = new StringBuilder();
                try (ResultSet lines = statement.executeQuery()) {
                    while (lines.next()) {
                        plan.append('\n').append(INDENT).append(lines.getString(1));
                    }
                }
                return plan.toString();
            }
        });
    }

    void bindParameters(PreparedStatement statement, Function<RexDynamicParam, @Nullable Object> values)
            throws SQLException {
        int index = 0;
        for (RexDynamicParam parameter : sql.parameters()) {
            Constants.bind(statement, ++index, parameter.getType(), values.apply(parameter));
        }
    }

    /** Calcite takes a row of one column as its value, and a row of none as an empty list. */
    @Nullable
    Object read(ResultSet rows) throws SQLException {
        @Nullable Object[] row = new Object[columns.size()];
        for (int i = 0; i < row.length; i++) {
            row[i] = Constants.read(rows, i + 1, columns.get(i));
            if (row[i] instanceof BigDecimal number && number.scale() > placesKept) {
                checkNotRounded(number, rows.getMetaData().getColumnType(i + 1));
            }
        }
        return row.length == 0 ? FlatLists.of() : row.length == 1 ? row[0] : row;
    }

    private void checkNotRounded(BigDecimal number, int jdbcType) throws SQLException {
        if (jdbcType == Types.NUMERIC && number.stripTrailingZeros().scale() > placesKept) {
            throw new SQLDataException(
                    "Calcite would round a NUMERIC to %d places in this query; cast it to a DECIMAL(p, s) in a view"
                            .formatted(placesKept),
                    "22003");
        }
    }
}
