package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.result.ColumnsMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query on one view of {@code information_schema}. Names and patterns match without regard to case. */
final class CatalogQuery {
    private final String view;
    private final List<String> conditions = new ArrayList<>();
    private final List<@Nullable Object> parameters = new ArrayList<>();
    private boolean otherCatalog;

    CatalogQuery(String view) {
        this.view = view;
    }

    /** Null, and the empty name that many tools pass, mean the one catalog. */
    static boolean isOurs(@Nullable String catalog) {
        return catalog == null || catalog.isEmpty() || catalog.equalsIgnoreCase(ColumnsMetaData.CATALOG);
    }

    CatalogQuery in(@Nullable String catalog) {
        otherCatalog |= !isOurs(catalog);
        return this;
    }

    /** Keeps the rows that match a pattern; all of them for null. */
    CatalogQuery like(String column, @Nullable String pattern) {
        if (pattern != null && !pattern.equals("%")) {
            conditions.add(column + " ILIKE ?");
            // An escape with nothing after it stands for itself.
            parameters.add(
                    pattern.replace("\\\\", "").endsWith("\\") && pattern.endsWith("\\") ? pattern + "\\" : pattern);
        }
        return this;
    }

    /** Keeps the rows that have a name; all of them for null. */
    CatalogQuery named(String column, @Nullable String name) {
        return like(column, name == null ? null : escape(name));
    }

    static String escape(String name) {
        return name.replaceAll("[\\\\%_]", "\\\\$0");
    }

    List<CatalogRow> run(Session session) throws SQLException {
        String where = conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
        return otherCatalog
                ? List.of()
                : CatalogRow.query(session, "SELECT * FROM information_schema." + view + where, parameters);
    }
}
