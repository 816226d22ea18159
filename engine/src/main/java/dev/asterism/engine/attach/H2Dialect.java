package dev.asterism.engine.attach;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** H2, whose types are the standard's. */
final class H2Dialect implements Dialect {
    private static final ColumnTypes TYPES = new ColumnTypes(true, ColumnTypes.Described::code);

    @Override
    public List<RemoteColumn> describe(Questions questions, TableName table) throws SQLException {
        return TYPES.ofQuery(questions, table.noRows());
    }

    @Override
    public Map<String, List<RemoteColumn>> describeAll(Questions questions, @Nullable String schema)
            throws SQLException {
        return new Directory(questions.connection()).columns(schema, null, TYPES);
    }

    @Override
    public @Nullable String rowEstimate(Questions questions, TableName table) throws SQLException {
        return questions.firstValue(
                "SELECT ROW_COUNT_ESTIMATE FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
                List.of(String.valueOf(table.schema()), table.name()));
    }
}
