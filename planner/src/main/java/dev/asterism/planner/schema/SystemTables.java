package dev.asterism.planner.schema;

import java.util.List;
import java.util.Map;

/** The tables of the system's own schemas. Every statement is planned with them and few read them, so they may be defined late. */
public interface SystemTables {
    /** The schema that is searched first, unless the search path places it. All its tables' names begin with {@code pg_}. */
    String PG_CATALOG = "pg_catalog";

    SystemTables NONE = new SystemTables() {
        @Override
        public List<String> schemas() {
            return List.of();
        }

        @Override
        public Map<String, SystemTable> in(String schema) {
            return Map.of();
        }
    };

    /** In lower case. */
    List<String> schemas();

    /** The tables of one of those schemas, by their names, which are in lower case. */
    Map<String, SystemTable> in(String schema);
}
