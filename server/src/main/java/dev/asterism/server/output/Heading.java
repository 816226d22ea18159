package dev.asterism.server.output;

import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.value.TypeFacts;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A column of a result: its label, the name of its type, and the kind of its values, or of their elements if they are arrays. */
public record Heading(String label, String typeName, Kind kind) {
    /** What decides how values are aligned, quoted and shortened. */
    public enum Kind {
        NUMBER,
        TRUTH,
        TEXT,
        JSON,
        OTHER
    }

    public static List<Heading> of(ResultSetMetaData columns) throws SQLException {
        List<Heading> headings = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            String name = columns.getColumnTypeName(column);
            headings.add(new Heading(
                    columns.getColumnLabel(column),
                    name.toLowerCase(Locale.ROOT).replace(" with time zone", "tz"),
                    kindOf(Objects.requireNonNullElse(TypeFacts.kindNamed(name.replace("[]", "")), SqlType.VARCHAR))));
        }
        return headings;
    }

    private static Kind kindOf(SqlType type) {
        return switch (type) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DECIMAL, NUMERIC -> Kind.NUMBER;
            case BOOLEAN -> Kind.TRUTH;
            case CHAR, VARCHAR, VARBINARY, ENUM -> Kind.TEXT;
            case JSON, JSONB -> Kind.JSON;
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, UUID, INTERVAL, ARRAY -> Kind.OTHER;
        };
    }

    boolean array() {
        return typeName.endsWith("[]");
    }

    boolean number() {
        return kind == Kind.NUMBER && !array();
    }

    /** Whether values may be of any length, and so are cut to fit a screen. */
    boolean mayBeCut() {
        return kind == Kind.TEXT || kind == Kind.JSON || array();
    }
}
