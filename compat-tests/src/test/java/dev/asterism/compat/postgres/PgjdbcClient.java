package dev.asterism.compat.postgres;

import static dev.asterism.compat.jdbc.Sql.rows;

import dev.asterism.compat.jdbc.Sql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.postgresql.util.PSQLException;

/** What a program sees of the star schema through PostgreSQL's JDBC driver. */
final class PgjdbcClient {
    /** The driver changes to a named statement and binary values after five. */
    private static final int RUNS = 7;

    private final Connection connection;
    private final List<Object> seen = new ArrayList<>();

    private PgjdbcClient(Connection connection) {
        this.connection = connection;
    }

    static String run(Address address) throws SQLException {
        try (Connection connection = address.connect()) {
            PgjdbcClient client = new PgjdbcClient(connection);
            client.reflect();
            client.copyEveryType();
            client.write();
            return client.seen.stream().map(Object::toString).collect(Collectors.joining("\n"));
        }
    }

    private void reflect() throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        seen.addAll(rows(
                metadata.getTables(null, "public", "%", new String[] {"TABLE", "VIEW"}),
                "TABLE_NAME",
                "TABLE_TYPE",
                "REMARKS"));
        for (String table : List.of("sale", "every_type")) {
            seen.addAll(rows(
                    metadata.getColumns(null, "public", table, "%"),
                    "COLUMN_NAME",
                    "DATA_TYPE",
                    "TYPE_NAME",
                    "COLUMN_SIZE",
                    "DECIMAL_DIGITS",
                    "IS_NULLABLE",
                    "IS_AUTOINCREMENT",
                    "REMARKS"));
        }
        seen.addAll(rows(metadata.getPrimaryKeys(null, "public", "sale"), "COLUMN_NAME", "PK_NAME"));
        seen.addAll(rows(
                metadata.getImportedKeys(null, "public", "sale"),
                "PKTABLE_NAME",
                "FKCOLUMN_NAME",
                "DELETE_RULE",
                "FK_NAME"));
        seen.addAll(rows(
                metadata.getIndexInfo(null, "public", "sale", false, true), "INDEX_NAME", "COLUMN_NAME", "NON_UNIQUE"));
    }

    /** Each run reads the row that the one before wrote. */
    private void copyEveryType() throws SQLException {
        try (PreparedStatement read = connection.prepareStatement("SELECT * FROM every_type WHERE id = ?");
                PreparedStatement write =
                        connection.prepareStatement("INSERT INTO every_type VALUES (?" + ", ?".repeat(22) + ")")) {
            for (int run = 0; run < RUNS; run++) {
                read.setInt(1, run == 0 ? 1 : 9 + run);
                ResultSet row = read.executeQuery();
                row.next();
                ResultSetMetaData columns = row.getMetaData();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    String type = columns.getColumnTypeName(column);
                    Object value = row.getObject(column);
                    seen.add(String.join(
                            " ",
                            type,
                            columns.getTableName(column),
                            "" + columns.getPrecision(column),
                            Arrays.deepToString(new Object[] {value})));
                    if (type.equals("size")) {
                        write.setObject(column, value, Types.OTHER);
                    } else {
                        write.setObject(column, value);
                    }
                }
                write.setInt(1, 10 + run);
                seen.add(write.executeUpdate());
            }
        }
    }

    private void write() throws SQLException {
        connection.setAutoCommit(false);
        try (PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO sale (shop_id, amount) VALUES (?, ?)", new String[] {"id"});
                PreparedStatement all = connection.prepareStatement("SELECT * FROM sale ORDER BY id")) {
            for (int run = 0; run < RUNS; run++) {
                insert.setInt(1, 2);
                insert.setBigDecimal(2, BigDecimal.valueOf(run, 1));
                insert.addBatch();
            }
            seen.add(Arrays.toString(insert.executeBatch()));
            seen.addAll(rows(insert.getGeneratedKeys()));
            connection.commit();
            try {
                Sql.run(connection, "DELETE FROM sale", "INSERT INTO shop VALUES (1, 'again')");
            } catch (PSQLException failure) {
                seen.add(failure.getSQLState() + " "
                        + failure.getServerErrorMessage().getConstraint());
            }
            connection.rollback();
            all.setFetchSize(3);
            seen.addAll(rows(all.executeQuery()));

            connection.setAutoCommit(true);
            for (int run = 0; run < RUNS; run++) {
                all.executeQuery().close();
            }
            Sql.run(connection, "ALTER TABLE sale ADD COLUMN note TEXT");
            seen.addAll(rows(all.executeQuery()));
        }
    }
}
