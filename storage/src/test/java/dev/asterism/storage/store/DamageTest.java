package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.MANUAL;
import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.find;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.keyed;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.table;
import static dev.asterism.storage.store.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.block.PlainBlock;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.DataType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Damage gives the right answer or XX001 with the file's name, and the check always finds it. */
class DamageTest {
    private final SimulatedDisk disk = new SimulatedDisk();

    /** Leaves an extent with a dictionary, an index file, markers, a tail in the manifest, and an empty log. */
    private long closeCleanly() {
        try (Store store = Store.open(disk, TINY)) {
            TableDefinition definition = table(store.newTableId(), "t", DataType.BIGINT, DataType.VARCHAR);
            long table = createTable(store, keyed(definition, KeyDefinition.Kind.PRIMARY_KEY, 0));
            List<List<Object>> rows = IntStream.range(0, 6)
                    .mapToObj(key -> row(key * 5 % 6, "v" + key % 2))
                    .toList();
            commit(store, transaction -> insert(transaction, table, rows));
            commit(store, transaction -> update(transaction, table, row -> key(row) == 2, row -> row(2, "new")));
            return table;
        }
    }

    private static Object answers(SimulatedDisk disk, long table) {
        try (Store store = Store.open(disk, TINY);
                Snapshot snapshot = store.snapshot()) {
            KeyDefinition key = snapshot.catalog().table(table).keys().get(0);
            return List.of(
                    rows(snapshot, table),
                    snapshot.data(table).statistics(1),
                    IntStream.range(0, 7)
                            .mapToObj(value -> find(snapshot, table, key, row(value)))
                            .toList());
        }
    }

    private void assertNoticed(String name, Consumer<SimulatedDisk> damage, long table, Object expected) {
        SimulatedDisk damaged = disk.afterKill();
        damage.accept(damaged);
        assertThat(Store.check(damaged).problems()).isNotEmpty().allMatch(problem -> problem.contains("disk/" + name));
        try {
            assertThat(answers(damaged, table)).isEqualTo(expected);
        } catch (AsterismException e) {
            assertThat(e.state()).isEqualTo(SqlState.DATA_CORRUPTED);
            assertThat(e.getMessage()).contains("disk/" + name);
        }
    }

    @Test
    void flipsTruncationsAndLossOfEveryFile() throws IOException {
        long table = closeCleanly();
        Object expected = answers(disk.afterKill(), table);
        assertThat(disk.list().stream().map(name -> name.replaceAll("[0-9]", "")))
                .containsExactlyInAnyOrder("MANIFEST", ".extent", ".index", ".deletes", ".wal");
        for (String name : disk.list()) {
            byte[] whole = disk.bytes(name);
            // An extent is mostly its two sketches, so most of its bytes tell us nothing new.
            for (int at = 0;
                    at < whole.length;
                    at += whole.length > 1000 && at > 300 && at < whole.length - 100 ? 37 : 1) {
                byte[] flipped = whole.clone();
                flipped[at] ^= (byte) (1 << (at % 8));
                assertNoticed(name, damaged -> damaged.put(name, flipped), table, expected);
                byte[] cut = Arrays.copyOf(whole, at);
                assertNoticed(name, damaged -> damaged.put(name, cut), table, expected);
            }
            SimulatedDisk without = disk.afterKill();
            without.delete(name);
            assertFails(SqlState.DATA_CORRUPTED, "disk/" + name, () -> answers(without, table));
        }
    }

    @Test
    void flipsInCompressedTextAndInABlocksOwnDictionary() {
        long table;
        try (Store store = Store.open(disk, MANUAL.withBlockRows(4))) {
            TableDefinition definition = table(store.newTableId(), "t", DataType.BIGINT, DataType.VARCHAR);
            table = createTable(store, keyed(definition, KeyDefinition.Kind.PRIMARY_KEY, 0));
            // The first block is too large for a shared dictionary, and the second repeats.
            List<List<Object>> rows = IntStream.range(0, 8)
                    .mapToObj(key -> row(key, key < 4 ? ("long " + key).repeat(50_000) : "v" + key % 2))
                    .toList();
            commit(store, transaction -> insert(transaction, table, rows));
            try (Snapshot snapshot = store.snapshot()) {
                Segment extent = snapshot.data(table).segments().get(0);
                assertThat(extent.read(1, 0)).isInstanceOf(PlainBlock.class);
                assertThat(extent.read(1, 1)).isInstanceOf(DictionaryBlock.class);
            }
        }
        Object expected = answers(disk.afterKill(), table);
        String name = disk.named(".extent").get(0);
        byte[] whole = disk.bytes(name);
        assertThat(whole.length).as("LZ4 takes a byte for every 255").isLessThan(4000);
        for (int at = 0; at < 600; at += 7) {
            byte[] flipped = whole.clone();
            flipped[at] ^= (byte) (1 << (at % 8));
            assertNoticed(name, damaged -> damaged.put(name, flipped), table, expected);
        }
    }

    @Test
    void anExtentInAnothersPlaceIsDamage() {
        long table;
        try (Store store = Store.open(disk, TINY)) {
            table = createPairs(store, "t", 48);
        }
        List<String> extents = disk.named(".extent");
        disk.put(extents.get(1), disk.bytes(extents.get(0)));
        assertFails(SqlState.DATA_CORRUPTED, extents.get(1), () -> answers(disk, table));
    }

    @Test
    void aBadRecordIsDamageOnlyIfItWasSynced() {
        Store store = Store.open(disk, TINY);
        long table = createPairs(store, "t", 1);
        String log = disk.named(".wal").get(0);
        int lastStart = disk.bytes(log).length;
        commit(store, transaction -> insert(transaction, table, range(1, 2)));
        byte[] whole = disk.bytes(log);
        for (int at = 0; at < whole.length; at++) {
            SimulatedDisk damaged = disk.afterKill();
            byte[] flipped = whole.clone();
            flipped[at] ^= 0x10;
            damaged.put(log, flipped);
            if (at < lastStart) {
                assertFails(SqlState.DATA_CORRUPTED, log, () -> Store.open(damaged, TINY));
                assertThat(damaged.bytes(log)).isEqualTo(flipped);
                continue;
            }
            Store recovered = Store.open(damaged, TINY);
            assertThat(damaged.afterLosingUnsynced().bytes(log)).hasSize(lastStart);
            commit(recovered, transaction -> insert(transaction, table, range(5, 6)));
            assertThat(rows(Store.open(damaged.afterKill(), TINY), table)).containsExactly(row(0, 0), row(5, 5));
        }
    }

    @Test
    void aNewerFormatIsRefusedByName() {
        closeCleanly();
        byte[] header = Framing.wrap(Framing.manifestHeader())
                .putInt(4, Framing.VERSION + 1)
                .array();
        disk.put("MANIFEST", Framing.frame(header, new byte[] {1, 2, 3}));
        List<String> steps = disk.steps();
        assertFails(
                SqlState.FEATURE_NOT_SUPPORTED,
                "format version " + (Framing.VERSION + 1),
                () -> Store.open(disk, TINY));
        assertThat(disk.steps()).isEqualTo(steps);
    }

    @Test
    void filesOfOthersAreLeftAlone() {
        List<String> foreign = List.of("notes.txt", "7.extent", "0000000000099.csv", "0000000000003.extent.bak");
        foreign.forEach(name -> disk.put(name, new byte[] {1}));
        closeCleanly();
        try (Store store = Store.open(disk, TINY)) {
            store.vacuum();
        }
        assertThat(disk.list()).containsAll(foreign);
    }

    @Test
    void aDamagedTableDoesNotStopTheOthersCheckpoint() {
        long damaged = closeCleanly();
        String extent = disk.named(".extent").get(0);
        disk.put(extent, new byte[3]);
        try (Store store = Store.open(disk, TINY)) {
            long sound = createPairs(store, "sound", 2);
            assertFails(SqlState.DATA_CORRUPTED, extent, store::vacuum);
            assertThat(disk.named(".extent"))
                    .as("the damaged one, its tail and the sound one")
                    .hasSize(3);
            assertThat(rows(store, sound)).isEqualTo(range(0, 2));
            commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withoutTable(damaged)));
        }
        assertSound(disk);
    }

    @Test
    void theTailsOfADamagedTableAreStillSealed() {
        try (Store store = Store.open(disk, TINY)) {
            long table = createTable(store, table(store.newTableId(), "t", DataType.BIGINT, DataType.BIGINT));
            commit(store, transaction -> insert(transaction, table, range(0, 4)));
        }
        String extent = disk.named(".extent").get(0);
        disk.put(extent, new byte[3]);
        try (Store store = Store.open(disk, TINY);
                Snapshot snapshot = store.snapshot()) {
            long table = snapshot.catalog().tables().iterator().next().id();
            commit(store, transaction -> insert(transaction, table, range(4, 7)));
            assertFails(SqlState.DATA_CORRUPTED, extent, store::checkpoint);
            assertThat(disk.named(".extent")).hasSize(2);
        }
    }
}
