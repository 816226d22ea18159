package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.Session;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the privileges on tables and columns, in the specification's shape and order. */
record PrivilegeListings(Session session) {
    Listing ofTables(@Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern)
            throws SQLException {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
        CatalogQuery query = new CatalogQuery("table_privileges")
                .in(catalog)
                .like("table_schema", schemaPattern)
                .like("table_name", tablePattern);
        for (CatalogRow grant : query.run(session)) {
            listing.add(
                    texts(grant, "table_catalog table_schema table_name grantor grantee privilege_type is_grantable"));
        }
        return listing.orderBy("TABLE_SCHEM", "TABLE_NAME", "PRIVILEGE", "GRANTEE");
    }

    Listing ofColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String columnPattern)
            throws SQLException {
        Listing listing =
                new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
        CatalogQuery query = new CatalogQuery("column_privileges")
                .in(catalog)
                .named("table_schema", schema)
                .named("table_name", table)
                .like("column_name", columnPattern);
        for (CatalogRow grant : query.run(session)) {
            listing.add(texts(
                    grant,
                    "table_catalog table_schema table_name column_name grantor grantee privilege_type is_grantable"));
        }
        return listing.orderBy("COLUMN_NAME", "PRIVILEGE", "GRANTEE");
    }

    private static Object[] texts(CatalogRow row, String columns) {
        return Stream.of(columns.split(" ", -1)).map(row::text).toArray();
    }
}
