package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.MANUAL;
import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.alter;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.keyed;
import static dev.asterism.storage.store.Tables.referring;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition.Action;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.DataType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Databases that earlier releases wrote must keep opening. The files under {@code format-1} are what {@link #write}
 * left when version 1 was fixed, without a clean close; they are never made again.
 */
class ArchiveTest {
    private static final Path ARCHIVE = Path.of("src/test/resources/format-1");
    private static final long TABLE = 1_000_001;

    private static SimulatedDisk version1() throws IOException {
        SimulatedDisk archived = new SimulatedDisk();
        try (Stream<Path> files = Files.list(ARCHIVE)) {
            for (Path file : files.toList()) {
                archived.put(file.getFileName().toString(), Files.readAllBytes(file));
            }
        }
        return archived;
    }

    @Test
    void version1IsLeftBehindBeforeTheFirstCommitIsLogged() throws IOException {
        SimulatedDisk archived = version1();
        try (Store store = Store.open(archived, MANUAL)) {
            assertThat(Framing.version(archived.bytes("MANIFEST"))).isEqualTo(1);
            commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withSchema("later")));
            SimulatedDisk crashed = archived.afterLosingUnsynced();
            assertThat(Framing.version(crashed.bytes("MANIFEST"))).isEqualTo(2);
            try (Store reopened = Store.open(crashed, MANUAL);
                    Snapshot snapshot = reopened.snapshot()) {
                assertThat(snapshot.catalog().schemas()).contains("later");
                assertThat(rows(snapshot, TABLE)).hasSize(235);
            }
        }
    }

    @Test
    void version1HoldsWhatTheSameWorkMakesToday() throws IOException {
        SimulatedDisk archived = version1();
        assertSound(archived);
        try (Store old = Store.open(archived, TINY);
                Snapshot actual = old.snapshot();
                Store fresh = write(
                        new SimulatedDisk(), actual.catalog().objects().get(0).id());
                Snapshot expected = fresh.snapshot()) {
            assertThat(actual.catalog().schemas()).isEqualTo(expected.catalog().schemas());
            assertThat(actual.catalog().tables()).isEqualTo(expected.catalog().tables());
            assertThat(actual.catalog().views()).isEqualTo(expected.catalog().views());
            assertThat(old.numbers().forRows(actual.catalog().objects().get(0), 2))
                    .containsExactly(-5, -3);
            assertThat(rows(actual, TABLE)).hasSize(235).isEqualTo(rows(expected, TABLE));
            for (ColumnDefinition column : expected.catalog().table(TABLE).columns()) {
                assertThat(actual.data(TABLE).statistics(column.id()))
                        .isEqualTo(expected.data(TABLE).statistics(column.id()));
            }
        }
    }

    static Store write(SimulatedDisk disk, long sequenceId) {
        Store store = Store.open(disk, MANUAL.withBlockRows(128).withExtentRows(256));
        TableDefinition plain = table(
                TABLE,
                "Everything",
                DataType.BIGINT,
                DataType.INTEGER,
                DataType.DOUBLE,
                DataType.decimal(38, 2),
                DataType.VARCHAR,
                DataType.UUID,
                DataType.DATE);
        TableDefinition table = referring(
                        keyed(keyed(plain, KeyDefinition.Kind.PRIMARY_KEY, 0), KeyDefinition.Kind.INDEX, 4, 2),
                        1,
                        TABLE,
                        Action.SET_NULL)
                .withName("Sales", "Everything")
                .withChecks(List.of(new CheckDefinition("positive", "c0 >= 0")))
                .withComment("one column of each layout");
        ViewDefinition view = new ViewDefinition(
                "public",
                "v",
                "SELECT 1",
                List.of(table.column(0)),
                List.of(new RelationName("Sales", "Everything")),
                "a view",
                Map.of(TABLE, 7),
                Map.of(),
                null);
        commit(store, transaction -> {
            transaction.changeCatalog(
                    catalog -> catalog.withSchema("Sales").withTable(table).withView(view));
            insert(transaction, TABLE, sample(0, 260));
            delete(transaction, TABLE, row -> key(row) % 10 == 9);
        });
        store.checkpoint();
        commit(store, transaction -> {
            insert(transaction, TABLE, sample(260, 263));
            delete(transaction, TABLE, row -> key(row) == 101 || key(row) == 261);
            ColumnDefinition added = new ColumnDefinition(
                    7,
                    "added",
                    DataType.SMALLINT,
                    false,
                    "5",
                    "a comment",
                    new ColumnDefinition.Identity(false, sequenceId),
                    5L);
            alter(
                    transaction,
                    TABLE,
                    old -> old.withColumns(Stream.concat(old.columns().stream(), Stream.of(added))
                            .toList()));
        });
        return store;
    }

    private static List<List<Object>> sample(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(key -> row(
                        key,
                        key / 20 * 20,
                        key % 3 == 0 ? null : key % 5 / 4.0,
                        new BigDecimal(BigInteger.valueOf(key - 100).shiftLeft(key < 128 ? 0 : 80), 2),
                        "é" + key * 7 % 11,
                        new UUID(-key, key),
                        LocalDate.ofEpochDay(key * 37 % 101)))
                .toList();
    }
}
