package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.Problems;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.type.TypeReference;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The names of types: PostgreSQL's, and JDBC's with the prefix {@code SQL_}. */
final class TypeNames {
    private static final int REAL_BITS = 24;
    private static final int DOUBLE_BITS = 53;
    private static final Set<String> MISSING = Set.of(
            "xml",
            "money",
            "inet",
            "cidr",
            "macaddr",
            "bit varying",
            "varbit",
            "oid",
            "regclass",
            "point",
            "timetz",
            "time with time zone",
            "tsvector",
            "tsquery",
            "macaddr8",
            "pg_lsn",
            "int4range",
            "int8range",
            "numrange",
            "daterange",
            "tsrange",
            "tstzrange");

    private TypeNames() {}

    /** The type of a column that is declared {@code SERIAL} or one of its kin; null for any other word. */
    static @Nullable DataType serial(Token word) {
        return switch (word.image.toLowerCase(Locale.ROOT)) {
            case "smallserial", "serial2" -> DataType.SMALLINT;
            case "serial", "serial4" -> DataType.INTEGER;
            case "bigserial", "serial8" -> DataType.BIGINT;
            default -> null;
        };
    }

    /** Whether a word begins the name of a type that no user made. */
    static boolean isBuiltIn(Token word) {
        String name = word.image.replace("\"", "").toLowerCase(Locale.ROOT);
        return withoutSize(name) != null || MISSING.contains(name) || name.equals("pg_catalog");
    }

    static DataType resolve(@Nullable String schema, String written, List<Integer> sizes, SqlParserPos position) {
        String name = written.toLowerCase(Locale.ROOT).replaceFirst("^sql_", "");
        boolean builtIn = (schema == null || schema.equalsIgnoreCase("pg_catalog"))
                && (MISSING.contains(name) || withoutSize(name) != null);
        if (!builtIn && sizes.isEmpty()) {
            return new TypeReference(schema, written, position.getLineNum(), position.getColumnNum());
        }
        if (builtIn && MISSING.contains(name)) {
            throw Problems.unsupported("the type " + name.toUpperCase(Locale.ROOT), position);
        }
        DataType plain = withoutSize(name);
        if (plain == null || !builtIn) {
            throw Problems.at(SqlState.UNDEFINED_OBJECT, "type \"" + written + "\" does not exist", position);
        }
        if (sizes.isEmpty()) {
            return plain;
        }
        int size = sizes.get(0);
        TypeKind kind = plain.kind();
        if (kind == TypeKind.NUMERIC) {
            int scale = sizes.size() > 1 ? sizes.get(1) : 0;
            return Problems.locating(SqlLiteral.createNull(position), () -> DataType.decimal(size, scale));
        }
        if (name.equals("bit") && size > 1) {
            throw Problems.unsupported("a string of bits", position);
        }
        boolean isTime = kind == TypeKind.TIME || kind == TypeKind.TIMESTAMP || kind == TypeKind.TIMESTAMP_TZ;
        boolean isFloat = name.equals("float");
        if (sizes.size() > 1 || !(isTime || isFloat || kind.isText() || kind == TypeKind.VARBINARY)) {
            throw Problems.syntax("type " + written + " takes no such size", position);
        }
        if (size < (isTime ? 0 : 1) || (isFloat && size > DOUBLE_BITS)) {
            throw Problems.at(SqlState.INVALID_PARAMETER_VALUE, size + " is not a size of type " + written, position);
        }
        if (isFloat) {
            return size <= REAL_BITS ? DataType.REAL : DataType.DOUBLE;
        }
        return DataType.of(kind, isTime ? Math.min(size, DataType.MAX_TIME_PRECISION) : size);
    }

    private static @Nullable DataType withoutSize(String name) {
        return switch (name) {
            case "boolean", "bool", "bit" -> DataType.BOOLEAN;
            case "tinyint" -> DataType.TINYINT;
            case "smallint", "int2" -> DataType.SMALLINT;
            case "integer", "int", "int4" -> DataType.INTEGER;
            case "bigint", "int8" -> DataType.BIGINT;
            case "real", "float4" -> DataType.REAL;
            case "double", "double precision", "float", "float8" -> DataType.DOUBLE;
            case "decimal", "dec", "numeric" -> DataType.NUMERIC;
            case "char", "character", "nchar" -> DataType.character(1);
            case "bpchar" -> DataType.character(0);
            case "varchar",
                    "character varying",
                    "char varying",
                    "nvarchar",
                    "text",
                    "string",
                    "jsonpath",
                    "clob",
                    "longvarchar" -> DataType.VARCHAR;
            case "varbinary", "binary", "binary varying", "bytea", "blob", "longvarbinary" -> DataType.VARBINARY;
            case "date" -> DataType.DATE;
            case "time", "time without time zone" -> DataType.TIME;
            case "timestamp", "timestamp without time zone", "datetime" -> DataType.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> DataType.TIMESTAMP_TZ;
            case "json" -> DataType.JSON;
            case "jsonb" -> DataType.JSONB;
            case "uuid" -> DataType.UUID;
            case "interval" -> DataType.INTERVAL;
            default -> null;
        };
    }
}
