package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A JDBC connection, with short ways to run SQL on it. */
record Sql(Connection connection) implements AutoCloseable {
    static Sql open(String urlTail) throws SQLException {
        return new Sql(DriverManager.getConnection("jdbc:asterism:" + urlTail));
    }

    void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Each row as its values, with bars between them. */
    List<String> rows(String query, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            bind(statement, parameters);
            List<String> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    List<String> values = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        values.add(result.getString(column));
                    }
                    rows.add(String.join("|", values));
                }
            }
            return rows;
        }
    }

    int[] batch(String sql, Object[]... rows) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (Object[] row : rows) {
                bind(statement, row);
                statement.addBatch();
            }
            return statement.executeBatch();
        }
    }

    /** Expects a failure of one line, and returns its message. */
    String fails(String state, String sql) {
        return fails(state, () -> run(sql));
    }

    static String fails(String state, ThrowingCallable work) {
        SQLException failure = catchThrowableOfType(SQLException.class, work);
        assertThat((Throwable) failure).as("a failure with SQLSTATE " + state).isNotNull();
        assertThat(failure.getSQLState()).as("%s", failure.getMessage()).isEqualTo(state);
        assertThat(failure.getMessage()).doesNotContain("\n");
        return failure.getMessage();
    }

    static Object[] row(Object... values) {
        return values;
    }

    private static void bind(PreparedStatement statement, Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
