package dev.asterism.spark.table;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Optional;

/** The engine's rules for schemas and for dropping, as far as Spark's statements reach. */
public final class Definitions {
    private Definitions() {}

    /** Sessions' temporary schemas, attached databases and the engine's own schema. Spark sees and makes none of them. */
    public static boolean isReserved(Catalog catalog, String schema) {
        return catalog.findAttachment(schema).isPresent()
                || Catalog.fold(schema).matches("(?s)pg_temp(_.*)?|information_schema");
    }

    /** Spark allows an empty name, which no statement of Asterism's could spell. */
    public static void checkName(String name) {
        if (name.isEmpty()) {
            throw new AsterismException(SqlState.SYNTAX_ERROR, "the name of a schema, table or column cannot be empty");
        }
    }

    /** The catalog without the table of a name, if there is one. The store refuses to lose a foreign key's parent. */
    public static Catalog withoutTable(Catalog catalog, RelationName name) {
        Optional<ViewDefinition> view = catalog.findView(name.schema(), name.name());
        if (view.isPresent()) {
            throw new AsterismException(SqlState.WRONG_OBJECT_TYPE, view.get().describe() + " is not a table");
        }
        Optional<TableDefinition> table = catalog.findTable(name.schema(), name.name());
        if (table.isEmpty()) {
            return catalog;
        }
        for (ViewDefinition reader : catalog.views()) {
            if (reader.dependencies().stream()
                    .anyMatch(used ->
                            catalog.findTable(used.schema(), used.name()).equals(table))) {
                throw new AsterismException(
                        SqlState.DEPENDENT_OBJECTS_EXIST,
                        "cannot drop or replace table \"%s\" because %s depends on it; INSERT OVERWRITE keeps the table"
                                .formatted(table.get().name(), reader.describe()));
            }
        }
        return catalog.withoutTable(table.get().id());
    }
}
