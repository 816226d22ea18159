package dev.asterism.engine.attach;

import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.type.DataType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A database of no known kind. Its driver may call a column something that the values are not, and a getter such as
 * {@code getLong} would then round them. So values are taken as the driver has them, and converted here.
 */
final class GenericDialect implements Dialect {
    private static final ColumnTypes TYPES = new ColumnTypes(false, ColumnTypes.Described::code);
    private static final Pattern NUMBER = Pattern.compile("-?[0-9.]++");
    private static final Pattern OUTSIDE_A_DAY = Pattern.compile("(-[0-9]++|2[4-9]|[3-9][0-9]|[0-9]{3,}+):.*");

    @Override
    public List<RemoteColumn> describe(Questions questions, TableName table) throws SQLException {
        try {
            return TYPES.ofQuery(questions, table.noRows());
        } catch (SQLException refused) {
            // The login may have the right to read only some columns.
            List<RemoteColumn> listed = Pool.isLost(refused)
                    ? null
                    : new Directory(questions.connection())
                            .columns(table.schema(), table.name(), TYPES)
                            .get(table.name());
            if (listed == null) {
                throw refused;
            }
            return listed;
        }
    }

    @Override
    public Map<String, List<RemoteColumn>> describeAll(Questions questions, @Nullable String schema)
            throws SQLException {
        return new Directory(questions.connection()).columns(schema, null, TYPES);
    }

    /** With a filter's values, this stays below the smallest limits in common use: 999 parameters, and 1,000 items in a list. */
    @Override
    public int keyValues() {
        return 500;
    }

    @Override
    public int filterValues() {
        return 490;
    }

    @Override
    public boolean takesRowLists() {
        return false;
    }

    @Override
    public boolean enforcesTypes() {
        return false;
    }

    @Override
    public @Nullable Object fetch(ResultSet rows, int position, AttachedRead.Column column) throws SQLException {
        DataType type = column.type();
        if (type.kind().isNumeric()) {
            Object stored = rows.getObject(position);
            if (stored instanceof Float) {
                return rows.getDouble(position);
            }
            return stored == null || stored instanceof Number ? stored : rows.getString(position);
        }
        return switch (type.kind()) {
            case BOOLEAN -> {
                String text = rows.getString(position);
                yield text == null || NUMBER.matcher(text).matches() ? text : rows.getObject(position);
            }
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> dateOrTime(rows, position, type);
            default -> JdbcValues.typed(rows, position, type);
        };
    }

    /** A driver may give null for the date 0000-00-00, and wrap a time around the clock. Its text shows both. */
    private static @Nullable Object dateOrTime(ResultSet rows, int position, DataType type) throws SQLException {
        Object stored = rows.getObject(position);
        if (stored instanceof String || stored instanceof Number) {
            return stored;
        }
        String text = rows.getString(position);
        return stored == null || (text != null && OUTSIDE_A_DAY.matcher(text).matches())
                ? text
                : JdbcValues.typed(rows, position, type);
    }
}
