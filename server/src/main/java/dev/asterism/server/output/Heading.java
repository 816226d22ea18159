package dev.asterism.server.output;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A column of a result: its label, the name of its type, and the kind of its values. */
public record Heading(String label, String typeName, Kind kind) {
    /** What decides how values are aligned, quoted and shortened. */
    public enum Kind {
        NUMBER,
        TRUTH,
        TEXT,
        OTHER
    }

    public static List<Heading> of(ResultSetMetaData columns) throws SQLException {
        List<Heading> headings = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            Kind kind = switch (columns.getColumnType(column)) {
                case Types.TINYINT,
                        Types.SMALLINT,
                        Types.INTEGER,
                        Types.BIGINT,
                        Types.REAL,
                        Types.DOUBLE,
                        Types.DECIMAL -> Kind.NUMBER;
                case Types.BOOLEAN -> Kind.TRUTH;
                case Types.CHAR, Types.VARCHAR, Types.VARBINARY -> Kind.TEXT;
                default -> Kind.OTHER;
            };
            String typeName =
                    columns.getColumnTypeName(column).toLowerCase(Locale.ROOT).replace(" with time zone", "tz");
            headings.add(new Heading(columns.getColumnLabel(column), typeName, kind));
        }
        return headings;
    }

    boolean number() {
        return kind == Kind.NUMBER;
    }
}
