package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.result.ColumnsMetaData;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lists the functions. Those that are built in belong to no schema. */
final class FunctionListings {
    private FunctionListings() {}

    static Listing functions(
            Session session, @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern)
            throws SQLException {
        Listing listing =
                new Listing("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:short SPECIFIC_NAME");
        // The empty pattern asks for those with no schema, and one that matches everything includes them.
        boolean anySchema = schemaPattern == null || schemaPattern.matches("%*");
        for (CatalogRow function : new CatalogQuery("routines")
                .in(catalog)
                .like("routine_schema", anySchema ? null : schemaPattern)
                .like("routine_name", namePattern)
                .run(session)) {
            String schema = function.optional("routine_schema");
            if (schema != null && "".equals(schemaPattern)) {
                continue;
            }
            String kind = function.text("function_kind");
            listing.add(
                    ColumnsMetaData.CATALOG,
                    schema,
                    function.text("routine_name"),
                    kind.toLowerCase(Locale.ROOT) + " function",
                    kind.equals("TABLE") ? DatabaseMetaData.functionReturnsTable : DatabaseMetaData.functionNoTable,
                    function.text("specific_name"));
        }
        return listing.orderBy("FUNCTION_SCHEM", "FUNCTION_NAME", "SPECIFIC_NAME");
    }
}
