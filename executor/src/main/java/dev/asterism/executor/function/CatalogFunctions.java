package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.BOOLEAN;
import static dev.asterism.executor.function.Accepts.OID;
import static dev.asterism.executor.function.Accepts.REGCLASS;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.TEXT_ARRAY;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.expression.SystemCatalog;
import dev.asterism.executor.expression.SystemCatalog.Definition;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.text.CatalogTexts;
import dev.asterism.executor.scalar.text.Texts;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's functions of the catalog: names, definitions, comments, sizes, privileges and sessions. */
final class CatalogFunctions {
    private static final String ENCODING = "UTF8";
    private static final long ENCODING_NUMBER = 6;

    /** PostgreSQL's bits for UPDATE, INSERT and DELETE. */
    private static final int ALL_CHANGES = 28;

    /** Tells the failures of a name that means nothing from those of one that is malformed. */
    private static final Set<SqlState> UNDEFINED = Set.of(
            SqlState.UNDEFINED_TABLE,
            SqlState.UNDEFINED_OBJECT,
            SqlState.UNDEFINED_SCHEMA,
            SqlState.UNDEFINED_FUNCTION,
            SqlState.AMBIGUOUS_FUNCTION);

    private CatalogFunctions() {}

    static void define(Overloads functions) {
        defineNames(functions);
        defineDefinitions(functions);
        defineSizes(functions);
        definePrivileges(functions);
        defineConstants(functions);
        defineSessions(functions);
        asking(functions, "pg_column_is_updatable", DataType.BOOLEAN, REGCLASS, WHOLE, BOOLEAN)
                .rows(row -> catalog(row).isWritable(row.integer(0)));
        asking(functions, "pg_relation_is_updatable", DataType.INTEGER, REGCLASS, BOOLEAN)
                .rows(row -> catalog(row).isWritable(row.integer(0)) ? ALL_CHANGES : 0);
        text(functions, "obj_description shobj_description", OID, TEXT)
                .optional(1)
                .rows(row -> catalog(row).comment(row.integer(0), 0));
        text(functions, "col_description", OID, WHOLE)
                .rows(row -> catalog(row).comment(row.integer(0), row.integer(1)));
        functions
                .define("pg_get_keywords")
                .column("word", DataType.VARCHAR)
                .column("catcode", CatalogType.CHAR)
                .column("barelabel", DataType.BOOLEAN)
                .column("catdesc", DataType.VARCHAR)
                .column("baredesc", DataType.VARCHAR)
                .usesContext()
                .setOfRows(row -> catalog(row).keywords().entrySet().stream()
                        .map(word -> word.getValue()
                                ? List.<Object>of(word.getKey(), "R", false, "reserved", "requires AS")
                                : List.<Object>of(word.getKey(), "U", true, "unreserved", "can be bare label"))
                        .iterator());
        functions
                .define("pg_options_to_table", TEXT_ARRAY)
                .column("option_name", DataType.VARCHAR)
                .column("option_value", DataType.VARCHAR)
                .setOfRows(row -> texts(row).stream()
                        .map(option -> Arrays.asList(Arrays.copyOf(option.split("=", 2), 2)))
                        .iterator());
    }

    private static void defineNames(Overloads functions) {
        for (CatalogType type : CatalogType.values()) {
            if (CatalogType.showsNames(type)) {
                asking(functions, "to_" + type.shortName(), type, TEXT).rows(row -> oidIfAny(type, row));
            }
        }
        text(functions, "format_type", OID, WHOLE).seesNulls().rows(CatalogFunctions::formatType);
        asking(functions, "pg_get_userbyid", CatalogType.NAME, OID)
                .rows(row -> Objects.requireNonNullElse(
                        catalog(row).plainName(row.integer(0)), "unknown (OID=" + row.integer(0) + ")"));
        Map.of("table", CatalogType.REGCLASS, "type", CatalogType.REGTYPE, "function", CatalogType.REGPROC)
                .forEach((word, type) -> asking(functions, "pg_" + word + "_is_visible", DataType.BOOLEAN, OID)
                        .neverFails()
                        .rows(row -> catalog(row).isOnPath(type, row.integer(0))));
        asking(functions, "current_schemas", new ArrayType(CatalogType.NAME), BOOLEAN)
                .rows(row -> catalog(row).searchPath(row.integer(0) != 0));
        asking(functions, "pg_my_temp_schema", CatalogType.OID)
                .rows(row -> catalog(row).temporarySchema());
        functions
                .define("parse_ident", TEXT, BOOLEAN)
                .optional(1)
                .returns(ArrayType.OF_TEXT)
                .rows(row -> CatalogTexts.parseIdentifier(row.text(0), row.integer(1, 1) != 0));
    }

    private static void defineDefinitions(Overloads functions) {
        // The catalog holds each expression as its text.
        functions
                .define("pg_get_expr", TEXT, OID, BOOLEAN)
                .optional(1)
                .returns(DataType.VARCHAR)
                .neverFails()
                .rows(row -> row.text(0));
        text(functions, "pg_get_indexdef", OID)
                .rows(row -> catalog(row).definition(Definition.INDEX, row.integer(0), false));
        text(functions, "pg_get_indexdef", OID, WHOLE, BOOLEAN).rows(CatalogFunctions::indexPart);
        text(functions, "pg_get_viewdef", REGCLASS, WHOLE)
                .rows(row -> catalog(row).definition(Definition.VIEW, row.integer(0), true));
        Map.of(
                        "pg_get_viewdef", Definition.VIEW,
                        "pg_get_constraintdef", Definition.CONSTRAINT,
                        "pg_get_ruledef", Definition.RULE,
                        "pg_get_functiondef", Definition.FUNCTION,
                        "pg_get_function_arguments", Definition.ARGUMENTS,
                        "pg_get_function_identity_arguments", Definition.IDENTITY_ARGUMENTS,
                        "pg_get_function_result", Definition.RESULT,
                        "pg_get_function_sqlbody", Definition.BODY)
                .forEach((name, kind) -> text(functions, name, kind == Definition.VIEW ? REGCLASS : OID, BOOLEAN)
                        .optional(1)
                        .rows(row -> catalog(row).definition(kind, row.integer(0), row.integer(1, 0) != 0)));
    }

    private static void defineSizes(Overloads functions) {
        asking(functions, "pg_table_size pg_total_relation_size", DataType.BIGINT, REGCLASS)
                .rows(row -> catalog(row).bytes(row.integer(0)));
        asking(functions, "pg_relation_size", DataType.BIGINT, REGCLASS, TEXT)
                .optional(1)
                .rows(row -> row.text(1, "main").equals("main") ? catalog(row).bytes(row.integer(0)) : Long.valueOf(0));
        // An index lies in its table's files.
        asking(functions, "pg_indexes_size", DataType.BIGINT, REGCLASS)
                .rows(row -> catalog(row).bytes(row.integer(0)) == null ? null : Long.valueOf(0));
        asking(functions, "pg_database_size pg_tablespace_size", DataType.BIGINT, Accepts.ANY)
                .rows(row -> catalog(row).databaseBytes());
        functions
                .define("pg_size_pretty", Accepts.EXACT)
                .returns(DataType.VARCHAR)
                .rows(row -> CatalogTexts.size(row.decimal(0)));
    }

    private static void definePrivileges(Overloads functions) {
        asking(functions, "acldefault", new ArrayType(CatalogType.ACLITEM), TEXT, OID)
                .rows(row -> catalog(row).initialGrants(row.text(0), row.integer(1)));
        functions
                .define("aclexplode", TEXT_ARRAY)
                .column("grantor", CatalogType.OID)
                .column("grantee", CatalogType.OID)
                .column("privilege_type", DataType.VARCHAR)
                .column("is_grantable", DataType.BOOLEAN)
                .usesContext()
                .setOfRows(row -> catalog(row).privileges(texts(row)).iterator());
    }

    private static void defineSessions(Overloads functions) {
        asking(functions, "pg_backend_pid", DataType.INTEGER)
                .neverFails()
                .rows(row -> catalog(row).sessionId());
        asking(functions, "pg_postmaster_start_time", DataType.TIMESTAMP_TZ)
                .rows(row -> catalog(row).openedAt());
        asking(functions, "pg_cancel_backend", DataType.BOOLEAN, WHOLE)
                .changesEveryRow()
                .rows(row -> catalog(row).stop(row.integer(0), false));
        asking(functions, "pg_terminate_backend", DataType.BOOLEAN, WHOLE, WHOLE)
                .optional(1)
                .changesEveryRow()
                .rows(row -> catalog(row).stop(row.integer(0), true));
    }

    /** Those that ask about what Asterism has none of, or only one. */
    private static void defineConstants(Overloads functions) {
        functions
                .define(
                        "pg_get_triggerdef pg_get_partkeydef pg_get_partition_constraintdef pg_get_statisticsobjdef pg_get_statisticsobjdef_columns pg_relation_filepath",
                        OID,
                        BOOLEAN)
                .optional(1)
                .returns(DataType.VARCHAR)
                .rows(row -> null);
        functions
                .define("pg_partition_ancestors", REGCLASS)
                .column("relid", CatalogType.REGCLASS)
                .setOfRows(row -> Collections.emptyIterator());
        functions
                .define("pg_relation_is_publishable pg_is_other_temp_schema", OID)
                .returns(DataType.BOOLEAN)
                .neverFails()
                .rows(row -> false);
        functions
                .define(
                        "pg_collation_is_visible pg_opclass_is_visible pg_opfamily_is_visible pg_operator_is_visible",
                        OID)
                .returns(DataType.BOOLEAN)
                .rows(row -> true);
        functions.define("pg_stat_get_numscans", OID).returns(DataType.BIGINT).rows(row -> null);
        functions.define("pg_is_in_recovery").returns(DataType.BOOLEAN).rows(row -> false);
        functions
                .define("pg_tablespace_location", OID)
                .returns(DataType.VARCHAR)
                .rows(row -> "");
        functions
                .define("pg_client_encoding getdatabaseencoding")
                .returns(CatalogType.NAME)
                .rows(row -> ENCODING);
        functions
                .define("pg_encoding_to_char", WHOLE)
                .returns(CatalogType.NAME)
                .rows(row -> row.integer(0) == ENCODING_NUMBER ? ENCODING : "");
        functions
                .define("pg_char_to_encoding", TEXT)
                .returns(DataType.INTEGER)
                .rows(row -> row.text(0).replace("-", "").equalsIgnoreCase(ENCODING) ? ENCODING_NUMBER : -1);
    }

    private static @Nullable Long oidIfAny(CatalogType type, Row row) {
        try {
            return catalog(row).oidOf(type, row.text(0));
        } catch (AsterismException failure) {
            if (UNDEFINED.contains(failure.state())) {
                return null;
            }
            throw failure;
        }
    }

    private static @Nullable String formatType(Row row) {
        if (row.isNull(0)) {
            return null;
        }
        String name = catalog(row).typeName(row.integer(0), row.isNull(1) ? null : Long.valueOf(row.integer(1)));
        return name != null ? name : row.integer(0) == 0 ? "-" : "???";
    }

    /** The whole definition for the number 0, and else that column of the index. */
    private static @Nullable String indexPart(Row row) {
        String whole = catalog(row).definition(Definition.INDEX, row.integer(0), row.integer(2) != 0);
        if (whole == null || row.integer(1) == 0) {
            return whole;
        }
        String column = catalog(row).columnName(row.integer(0), row.integer(1));
        return column == null ? "" : Texts.quoteIdentifier(column);
    }

    private static List<String> texts(Row row) {
        return row.elementTexts(0).stream().filter(Objects::nonNull).toList();
    }

    private static Overload text(Overloads functions, String names, Accepts... parameters) {
        return asking(functions, names, DataType.VARCHAR, parameters);
    }

    private static Overload asking(Overloads functions, String names, DataType result, Accepts... parameters) {
        return functions.define(names, parameters).returns(result).usesContext();
    }

    private static SystemCatalog catalog(Row row) {
        return row.context().session().catalog();
    }
}
