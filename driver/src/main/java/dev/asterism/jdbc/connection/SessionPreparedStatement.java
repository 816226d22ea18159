package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.result.ColumnsMetaData;
import dev.asterism.jdbc.text.SqlText;
import dev.asterism.jdbc.value.ParameterValues;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A prepared statement. Preparing costs nothing: the session keeps plans by their text. */
public final class SessionPreparedStatement extends ParameterSetters {
    private final List<Prepared> statements;
    private final @Nullable Object[] values;
    private final BitSet given = new BitSet();
    private List<List<@Nullable Object>> batch = new ArrayList<>();
    private @Nullable List<ColumnType> parameterTypes;

    SessionPreparedStatement(SessionConnection connection, ResultKind kind, String sql, GeneratedKeys keys) {
        super(connection, kind);
        this.statements = prepare(connection.session(), sql, keys);
        this.values = new Object[SqlText.countParameters(sql)];
    }

    @Override
    void set(int parameter, @Nullable Object value) throws SQLException {
        checkOpen();
        int index = SqlErrors.checkIndex("parameter", parameter, values.length);
        values[index] = value;
        given.set(index);
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        Arrays.fill(values, null);
        given.clear();
    }

    /** With the zone that they will be read in, if it is known, timestamps can often do without asking for types. */
    private List<@Nullable Object> parameters(@Nullable ZoneId zone) throws SQLException {
        checkOpen();
        int missing = given.nextClearBit(0);
        if (missing < values.length) {
            throw SqlErrors.of(SqlErrors.PARAMETER_COUNT_MISMATCH, "Parameter " + (missing + 1) + " has no value");
        }
        List<@Nullable Object> row = new ArrayList<>(values.length);
        for (int index = 0; index < values.length; index++) {
            Object value = values[index];
            if (value instanceof ParameterValues.Moment moment) {
                boolean zoned = (zone == null || !moment.agreesIn(zone))
                        && parameterTypes().get(index).kind() == SqlType.TIMESTAMP_TZ;
                value = zoned ? moment.instant() : moment.fields();
            }
            row.add(value);
        }
        return row;
    }

    private List<ColumnType> parameterTypes() throws SQLException {
        if (parameterTypes == null) {
            List<ColumnType> types = new ArrayList<>();
            for (Prepared statement : statements) {
                types.addAll(statement.describe().parameters());
            }
            parameterTypes = types;
        }
        return parameterTypes;
    }

    @Override
    public boolean execute() throws SQLException {

        return run(
                statements,
                parameters(statements.size() == 1 ? connection.session().timeZone() : null));
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        execute();
        return requireRows();
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        execute();
        return requireCount();
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrow(executeLargeUpdate());
    }

    @Override
    public void addBatch() throws SQLException {
        batch.add(parameters(null));
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<List<@Nullable Object>> rows = batch;
        batch = new ArrayList<>();
        return start(options -> {
            try {
                return rows.isEmpty() ? new long[0] : runBatch(rows, options);
            } catch (SQLException e) {
                long[] counts = new long[rows.size()];
                Arrays.fill(counts, EXECUTE_FAILED);
                throw batchFailure(e, counts);
            }
        });
    }

    private long[] runBatch(List<List<@Nullable Object>> rows, ExecutionOptions options) throws SQLException {
        if (statements.size() > 1) {
            throw SqlErrors.unsupported("A batch of a text with several statements");
        }
        if (statements.isEmpty()) {
            return new long[rows.size()];
        }
        BatchAnswer answer = statements.get(0).executeBatch(rows, options);
        Result keys = answer.keys();
        if (keys != null) {
            keepKeys(keys);
        }
        return answer.countArray();
    }

    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet rows = getResultSet();
        if (rows != null && !rows.isClosed()) {
            return rows.getMetaData();
        }
        List<ResultColumn> columns =
                statements.isEmpty() ? List.of() : statements.get(0).describe().columns();
        return columns.isEmpty() ? null : new ColumnsMetaData(columns);
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        checkOpen();
        return new ParametersMetaData(parameterTypes());
    }

    @Override
    boolean execute(String otherSql, GeneratedKeys otherKeys) throws SQLException {
        throw takesNoText();
    }

    @Override
    public void addBatch(String otherSql) throws SQLException {
        throw takesNoText();
    }

    private static SQLException takesNoText() {
        return SqlErrors.of(
                SqlErrors.WRONG_OBJECT_TYPE, "A prepared statement runs only the SQL that it was prepared with");
    }
}
