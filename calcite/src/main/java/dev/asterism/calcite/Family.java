package dev.asterism.calcite;

import java.util.Optional;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/** Calcite's types, grouped by what Asterism may do with their values and still give Calcite's answer. */
enum Family {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    /** In Calcite NaN equals nothing and the two zeros group apart. */
    FLOATING,
    /** Calcite orders text by UTF-16 units, and Asterism by code points. */
    TEXT,
    /** Bytes and UUIDs, of which only equality is known to agree. */
    OPAQUE,
    DATE,
    /** Calcite sees a time or a timestamp cut to milliseconds. Values keep their microseconds until they are read. */
    TIME,
    TIMESTAMP,
    /** No value of this type is ever computed in Asterism. */
    FOREIGN;

    static Family of(RelDataType type) {
        return of(type.getSqlTypeName());
    }

    static Family of(SqlTypeName type) {
        return switch (type) {
            case BOOLEAN -> BOOLEAN;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> INTEGER;
            case DECIMAL -> DECIMAL;
            case REAL, FLOAT, DOUBLE -> FLOATING;
            case CHAR, VARCHAR -> TEXT;
            case BINARY, VARBINARY, UUID -> OPAQUE;
            case DATE -> DATE;
            case TIME -> TIME;
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> TIMESTAMP;
            default -> FOREIGN;
        };
    }

    boolean isExact() {
        return this == INTEGER || this == DECIMAL;
    }

    boolean hasMicroseconds() {
        return this == TIME || this == TIMESTAMP;
    }

    /** Whether the smallest of some values is the same on both sides. */
    boolean ordersAlike() {
        return switch (this) {
            case BOOLEAN, INTEGER, DECIMAL, DATE, TIME, TIMESTAMP -> true;
            case FLOATING, TEXT, OPAQUE, FOREIGN -> false;
        };
    }

    /** A value in the form that Asterism finds equal to another exactly when Calcite does. Empty if there is none. */
    Optional<Sql> key(Sql value) {
        return switch (this) {
            case BOOLEAN, INTEGER, DECIMAL, TEXT, OPAQUE, DATE -> Optional.of(value);
            case TIMESTAMP -> Optional.of(Sql.of("date_trunc('milliseconds', %s)", value));
            case FLOATING, TIME, FOREIGN -> Optional.empty();
        };
    }

    /** A {@link #key} that also sorts as in Calcite. */
    Optional<Sql> sortKey(Sql value) {
        return ordersAlike() ? key(value) : Optional.empty();
    }
}
