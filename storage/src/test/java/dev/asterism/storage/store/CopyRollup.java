package dev.asterism.storage.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.rollup.RollupWriter;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Set;

/** A rollup whose rows are a copy of a table's, so that whatever is read back must equal its own basis. */
final class CopyRollup {
    private static final long ID = 2_000_001;
    private static final TableDefinition COLUMNS = Tables.table(ID, "copy", DataType.BIGINT, DataType.BIGINT);
    private static final RollupRows.Facts FACTS = new RollupRows.Facts("copy", 0, false);

    private CopyRollup() {}

    static Catalog defineIn(Catalog catalog) {
        return catalog.withView(
                new ViewDefinition(COLUMNS.schema(), COLUMNS.name(), "", COLUMNS.columns(), List.of(), null)
                        .withId(ID));
    }

    static void save(Store store, long tableId) {
        try (Snapshot snapshot = store.snapshot();
                RollupWriter writer = store.rollups().write(COLUMNS, () -> {})) {
            writer.append(Tables.batch(COLUMNS, Tables.rows(snapshot, tableId)));
            try (RollupRows rows = writer.finish(snapshot, Set.of(tableId), FACTS)) {
                store.rollups().save(rows);
            }
        }
    }

    /** Asserts that the saved rows are right, and returns whether there are any. */
    static boolean isSaved(Store store, long tableId) {
        try (Snapshot snapshot = store.snapshot();
                RollupRows rows = store.rollups().load(COLUMNS, FACTS.fingerprint(), snapshot)) {
            if (rows != null) {
                assertThat(read(rows.data())).containsExactlyInAnyOrderElementsOf(read(rows.basis(tableId)));
            }
            return rows != null;
        }
    }

    private static List<List<Object>> read(TableData data) {
        return List.copyOf(Tables.select(COLUMNS.columns(), data, row -> true).values());
    }
}
