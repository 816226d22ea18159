package dev.asterism.engine.execution;

import dev.asterism.engine.system.InformationSchema;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * A session's temporary tables are ordinary tables in a schema that only it can see. The schema is dropped when the
 * session ends, or, after a crash, when the database is next opened.
 */
public final class TemporarySchemas {

    private TemporarySchemas() {}

    static String newName() {
        return InformationSchema.TEMPORARY_PREFIX + UUID.randomUUID().toString().replace("-", "");
    }

    /** Drops the temporary schemas that a test picks, if there are any, in a transaction of its own. */
    public static void drop(Store store, Predicate<String> which) {
        Transactions transactions = new Transactions(store, new MemoryBudget(0));
        try (Snapshot snapshot = transactions.snapshot()) {
            if (snapshot.catalog().schemas().stream()
                    .noneMatch(schema -> SearchPath.isTemporary(schema) && which.test(schema))) {
                return;
            }
        }
        transactions.write(new CancelFlag(), transaction -> {
            transaction.changeCatalog(catalog -> without(catalog, which).withoutStalePermissions());
            return true;
        });
    }

    public static Catalog withoutAny(Catalog catalog) {
        return without(catalog, schema -> true).withoutStalePermissions();
    }

    /** Nothing permanent may depend on a temporary table, so nothing else has to go. */
    static Catalog without(Catalog catalog, Predicate<String> which) {
        Catalog rest = catalog;
        for (String schema : catalog.schemas()) {
            if (SearchPath.isTemporary(schema) && which.test(schema)) {
                for (TableDefinition table : catalog.tables()) {
                    rest = Names.same(table.schema(), schema) ? rest.withoutTable(table.id()) : rest;
                }
                for (NamedObject object : catalog.objects()) {
                    rest = Names.same(object.schema(), schema) ? rest.withoutObject(object.id()) : rest;
                }
                rest = rest.withoutSchema(schema);
            }
        }
        return rest;
    }
}
