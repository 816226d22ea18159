package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.value.TypeFacts;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that a column can have, for {@code getTypeInfo} and from {@code information_schema.columns}. */
public final class TypeListings {
    private static final int DECIMAL_DIGITS = 38;
    private static final int SECOND_DIGITS = 6;

    private TypeListings() {}

    public static Listing typeInfo() {
        Listing listing = new Listing("TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX "
                + "CREATE_PARAMS NULLABLE:short CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean "
                + "FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short "
                + "MAXIMUM_SCALE:short SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int");
        for (SqlType kind : SqlType.values()) {
            if (kind == SqlType.ARRAY) {
                continue;
            }
            if (kind == SqlType.ENUM) {
                continue;
            }
            int digits =
                    kind == SqlType.DECIMAL ? DECIMAL_DIGITS : TypeFacts.hasFractionalSeconds(kind) ? SECOND_DIGITS : 0;
            String prefix = literalPrefix(kind);
            boolean text = TypeFacts.isText(kind);
            listing.add(
                    TypeFacts.name(kind),
                    kind.jdbcType(),
                    TypeFacts.precision(new ColumnType(kind, digits, 0)),
                    prefix,
                    prefix == null ? null : "'",
                    createParameters(kind),
                    DatabaseMetaData.typeNullable,
                    text,
                    text ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic,
                    false,
                    false,
                    kind == SqlType.SMALLINT || kind == SqlType.INTEGER || kind == SqlType.BIGINT,
                    null,
                    0,
                    digits,
                    null,
                    null,
                    radix(kind));
        }
        return listing.orderBy("DATA_TYPE");
    }

    /** Whether the CONVERT escape goes from one JDBC type to another: within a family, or to or from text. */
    static boolean converts(int fromType, int toType) {
        return convertible(fromType)
                .anyMatch(from -> convertible(toType)
                        .anyMatch(to -> from == to
                                || TypeFacts.isText(from)
                                || TypeFacts.isText(to)
                                || (TypeFacts.isNumber(from) && TypeFacts.isNumber(to))
                                || (hasDate(from) && hasDate(to))));
    }

    private static Stream<SqlType> convertible(int jdbcType) {
        return Arrays.stream(SqlType.values())
                .filter(kind -> kind.jdbcType() == jdbcType
                        && jdbcType != Types.OTHER
                        && jdbcType != Types.ARRAY
                        && kind != SqlType.TIMESTAMP_TZ);
    }

    private static boolean hasDate(SqlType kind) {
        return kind == SqlType.DATE || kind == SqlType.TIMESTAMP;
    }

    static @Nullable Integer radix(SqlType kind) {
        return TypeFacts.isNumber(kind) ? 10 : null;
    }

    private static @Nullable String literalPrefix(SqlType kind) {
        return switch (kind) {
            case CHAR, VARCHAR, UUID, JSON, JSONB -> "'";
            case VARBINARY -> "X'";
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, INTERVAL -> TypeFacts.name(kind) + " '";
            default -> null;
        };
    }

    private static @Nullable String createParameters(SqlType kind) {
        return switch (kind) {
            case CHAR, VARCHAR, VARBINARY -> "length";
            case DECIMAL -> "precision,scale";
            case TIME, TIMESTAMP -> "precision";
            default -> null;
        };
    }

    /** The type of a row of {@code information_schema.columns}. */
    static ColumnType typeOf(CatalogRow column) {
        String name = column.text("data_type");
        if (name.equals("ARRAY")) {
            ColumnType element =
                    new ColumnType(kindNamed(column.text("udt_name").substring(1)), 0, 0);
            return new ColumnType(SqlType.ARRAY, 0, 0, element);
        }
        SqlType kind =
                name.equals("numeric") && column.number("numeric_precision") > 0 ? SqlType.DECIMAL : kindNamed(name);
        return switch (kind) {
            case DECIMAL -> new ColumnType(kind, column.number("numeric_precision"), column.number("numeric_scale"));
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> new ColumnType(kind, column.number("datetime_precision"), 0);
            default -> new ColumnType(kind, column.number("character_maximum_length"), 0);
        };
    }

    /** Every type that has a name of its own is an enum. */
    private static SqlType kindNamed(String name) {
        return Objects.requireNonNullElse(TypeFacts.kindNamed(name), SqlType.ENUM);
    }
}
