package dev.asterism.storage.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.snapshot.Snapshot;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    @Test
    void anOlderSnapshotOfATailHasEstimatesAfterANewerOneHasAsked() {
        try (Store store = Store.inMemory(Tables.MANUAL)) {
            long table = Tables.createPairs(store, "t", 5000);
            try (Snapshot older = store.snapshot()) {
                Tables.commit(store, transaction -> Tables.insert(transaction, table, Tables.range(5000, 5010)));
                try (Snapshot newer = store.snapshot()) {
                    assertThat(newer.data(table).statistics(0).distinctCount()).isBetween(4500.0, 5010.0);
                }
                assertThat(older.data(table).statistics(0).distinctCount()).isBetween(4500.0, 5000.0);
            }
        }
    }
}
