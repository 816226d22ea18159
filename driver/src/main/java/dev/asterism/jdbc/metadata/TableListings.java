package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.result.ColumnsMetaData;
import dev.asterism.jdbc.value.TypeFacts;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists catalogs, schemas, tables and columns, in the specification's shape and order. */
public final class TableListings {
    private static final String CATALOG = ColumnsMetaData.CATALOG;
    private static final List<String> TABLE_TYPES =
            List.of("FOREIGN TABLE", "LOCAL TEMPORARY", "MATERIALIZED VIEW", "SYSTEM VIEW", "TABLE", "VIEW");
    private static final int BYTES_PER_CHARACTER = 4;

    private final Session session;

    public TableListings(Session session) {
        this.session = session;
    }

    public static Listing catalogs() {
        return new Listing("TABLE_CAT").add(CATALOG);
    }

    public static Listing tableTypes() {
        Listing listing = new Listing("TABLE_TYPE");
        TABLE_TYPES.forEach(listing::add);
        return listing;
    }

    public Listing schemas(@Nullable String catalog, @Nullable String pattern) throws SQLException {
        Listing listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
        for (CatalogRow schema : new CatalogQuery("schemata")
                .in(catalog)
                .like("schema_name", pattern)
                .run(session)) {
            listing.add(schema.text("schema_name"), CATALOG);
        }
        return listing.orderBy("TABLE_SCHEM");
    }

    /** The tables of some types; of every type when the list is null. */
    public Listing tables(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable List<String> types)
            throws SQLException {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM "
                + "TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION");
        CatalogQuery query = new CatalogQuery("tables")
                .in(catalog)
                .like("table_schema", schemaPattern)
                .like("table_name", tablePattern);
        for (CatalogRow table : query.run(session)) {
            String type = tableType(table);
            if (types == null || types.stream().anyMatch(type::equalsIgnoreCase)) {
                listing.add(
                        CATALOG, table.text("table_schema"), table.text("table_name"), type, table.optional("remarks"));
            }
        }
        return listing.orderBy("TABLE_TYPE", "TABLE_SCHEM", "TABLE_NAME");
    }

    private static String tableType(CatalogRow table) {
        String type = table.text("table_type");
        return type.equals("BASE TABLE") ? "TABLE" : type.equals("FOREIGN") ? "FOREIGN TABLE" : type;
    }

    public Listing columns(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable String columnPattern)
            throws SQLException {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME "
                + "COLUMN_SIZE:int BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS "
                + "COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int "
                + "IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short IS_AUTOINCREMENT "
                + "IS_GENERATEDCOLUMN");
        CatalogQuery query = new CatalogQuery("columns")
                .in(catalog)
                .like("table_schema", schemaPattern)
                .like("table_name", tablePattern)
                .like("column_name", columnPattern);
        for (CatalogRow column : query.run(session)) {
            ColumnType type = TypeListings.typeOf(column);
            SqlType kind = type.kind();
            String nullable = column.text("is_nullable");
            int size = TypeFacts.precision(type);
            boolean scaled = TypeFacts.isNumber(kind) || TypeFacts.hasFractionalSeconds(kind);
            listing.add(
                    CATALOG,
                    column.text("table_schema"),
                    column.text("table_name"),
                    column.text("column_name"),
                    kind.jdbcType(),
                    TypeFacts.name(type),
                    size,
                    null,
                    scaled ? TypeFacts.scale(type) : null,
                    TypeListings.radix(kind),
                    nullable.equals("YES") ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls,
                    column.optional("remarks"),
                    column.optional("column_default"),
                    null,
                    null,
                    TypeFacts.isText(kind) ? Math.min(TypeFacts.UNLIMITED, (long) size * BYTES_PER_CHARACTER) : null,
                    column.number("ordinal_position"),
                    nullable,
                    null,
                    null,
                    null,
                    null,
                    column.text("is_identity"),
                    "ALWAYS".equals(column.optional("is_generated")) ? "YES" : "NO");
        }
        return listing.orderBy("TABLE_SCHEM", "TABLE_NAME", "ORDINAL_POSITION");
    }
}
