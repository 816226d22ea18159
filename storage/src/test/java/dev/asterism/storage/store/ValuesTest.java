package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.MANUAL;
import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.find;
import static dev.asterism.storage.store.Tables.ids;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.keyed;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.select;
import static dev.asterism.storage.store.Tables.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.block.PlainBlock;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.ColumnStatistics;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values come back as they went in, in the narrowest form, and order alike in bounds, dictionaries and indexes. */
class ValuesTest {
    private final SimulatedDisk disk = new SimulatedDisk();

    static Stream<Arguments> extremes() {
        String longText = "x".repeat(70);
        byte[] ones = new byte[70];
        Arrays.fill(ones, (byte) -1);
        BigDecimal huge = new BigDecimal("9".repeat(36) + ".99");
        return Stream.of(
                Arguments.of(DataType.BIGINT, row(Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, 1L << 31, 1L << 45, 255, 256)),
                Arguments.of(
                        DataType.DOUBLE,
                        row(Double.NaN, -0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 1.5, -1e-300)),
                Arguments.of(
                        DataType.decimal(38, 2),
                        row(huge, huge.negate(), new BigDecimal("-0.01"), new BigDecimal("0.00"))),
                Arguments.of(
                        DataType.UUID, row(new UUID(-1, -1), new UUID(0, 0), new UUID(0, -1), new UUID(1L << 63, 5))),
                Arguments.of(
                        DataType.VARCHAR,
                        row(
                                "",
                                "\0",
                                "a",
                                "abcdefg",
                                "abcdefg\0",
                                "\uFFFD",
                                "\uD83D\uDE00",
                                longText,
                                longText + "a",
                                longText + "b")),
                Arguments.of(
                        DataType.VARBINARY,
                        row(ByteString.EMPTY, ByteString.copyFrom(ones), ByteString.copyFrom(ones, 0, 65))));
    }

    @ParameterizedTest
    @MethodSource("extremes")
    void extremesSurviveEveryPlace(DataType type, List<Object> values) {
        Random random = new Random(1);
        List<List<Object>> rows = IntStream.range(0, 300)
                .mapToObj(i ->
                        row(i / 16 == 3 || random.nextInt(9) == 0 ? null : values.get(random.nextInt(values.size()))))
                .toList();
        StoreOptions options = MANUAL.withBlockRows(16).withExtentRows(200);
        Store store = Store.open(disk, options);
        long table = createTable(store, keyed(table(store.newTableId(), "t", type), KeyDefinition.Kind.INDEX, 0));
        commit(store, transaction -> insert(transaction, table, rows.subList(0, 285)));
        commit(store, transaction -> insert(transaction, table, rows.subList(285, 300)));
        for (Store each : List.of(store, Store.open(disk.afterKill(), TINY))) {
            try (Snapshot snapshot = each.snapshot()) {
                assertThat(rows(snapshot, table)).isEqualTo(rows);
                for (Object value : values) {
                    List<Long> found = find(
                            snapshot,
                            table,
                            snapshot.catalog().table(table).keys().get(0),
                            row(value));
                    assertThat(found)
                            .hasSameElementsAs(
                                    select(snapshot, table, row(value)::equals).keySet())
                            .doesNotHaveDuplicates();
                    FlatVector fetched =
                            snapshot.data(table).fetch(0, ids(found).values(), found.size());
                    assertThat(IntStream.range(0, found.size()).mapToObj(row -> Values.read(type, fetched, row)))
                            .containsOnly(value);
                }
            }
        }
        store.checkpoint();
        assertSound(disk);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void theZerosAreOneKeyAndSoAreTheNaNs(int otherRows) {
        Store store = Store.open(disk, TINY);
        long table = createTable(
                store, keyed(table(store.newTableId(), "t", DataType.DOUBLE), KeyDefinition.Kind.UNIQUE, 0));
        List<List<Object>> rows = new ArrayList<>(List.of(row(Double.NaN), row(0.0)));
        IntStream.rangeClosed(1, otherRows).forEach(value -> rows.add(row(value / 2.0)));
        commit(store, transaction -> insert(transaction, table, rows));
        for (double twin : new double[] {-0.0, Double.longBitsToDouble(0xFFF8_0000_0000_0001L)}) {
            assertFails(
                    SqlState.UNIQUE_VIOLATION,
                    "c0",
                    () -> commit(store, transaction -> insert(transaction, table, List.of(row(twin)))));
        }
    }

    @Test
    void blocksAreAsNarrowAsTheirSpreadAllows() {
        long[] spreads = {0, 255, 256, 65_535, 65_536, Integer.MAX_VALUE, 1L << 31};
        List<Class<?>> forms = List.of(
                NarrowBlock.OfBytes.class,
                NarrowBlock.OfBytes.class,
                NarrowBlock.OfChars.class,
                NarrowBlock.OfChars.class,
                NarrowBlock.OfInts.class,
                NarrowBlock.OfInts.class,
                PlainBlock.class);
        long base = -(1L << 50);
        Store store = Store.open(disk, TINY);
        for (int i = 0; i < spreads.length; i++) {
            long table = createTable(store, table(store.newTableId(), "t" + i, DataType.BIGINT));
            List<List<Object>> rows = List.of(row(base + spreads[i]), Collections.singletonList(null), row(base));
            commit(store, transaction -> insert(transaction, table, rows));
            for (int sealed = 0; sealed < 2; sealed++) {
                try (Snapshot snapshot = store.snapshot()) {
                    Segment segment = snapshot.data(table).segments().get(0);
                    assertThat(segment.read(0, 0)).isInstanceOf(forms.get(i));
                    if (segment.read(0, 0) instanceof NarrowBlock narrow) {
                        assertThat(narrow.base()).isEqualTo(base);
                        assertThat(narrow.maxOffset()).isEqualTo(spreads[i]);
                    }
                    assertThat(Values.read(DataType.BIGINT, segment.bounds(0).minimums(), 0))
                            .isEqualTo(base);
                    assertThat(Values.read(DataType.BIGINT, segment.bounds(0).maximums(), 0))
                            .isEqualTo(base + spreads[i]);
                    assertThat(segment.bounds(0).nullCount(0)).isOne();
                }
                store.checkpoint();
            }
        }
    }

    @Test
    void repeatedTextInATailHasADictionaryToo() {
        Store store = Store.open(disk, MANUAL);
        long table = createTable(store, table(store.newTableId(), "t", DataType.VARCHAR));
        List<List<Object>> rows = IntStream.range(0, 100)
                .mapToObj(i -> row(i % 9 == 0 ? null : "kind " + i % 3))
                .toList();
        commit(store, transaction -> insert(transaction, table, rows));
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.data(table).segments().get(0).read(0, 0)).isInstanceOf(DictionaryBlock.class);
            assertThat(rows(snapshot, table)).isEqualTo(rows);
        }
    }

    @Test
    void textHasADictionaryOnlyWhileItsValuesRepeat() {
        ExecutorService encoders = Executors.newFixedThreadPool(2);
        Store store = Store.open(disk, MANUAL.withEncoders(encoders));
        long table =
                createTable(store, table(store.newTableId(), "t", DataType.VARCHAR, DataType.VARCHAR, DataType.BIGINT));
        // The second column repeats for a whole block before it shows that it does not.
        List<List<Object>> rows = IntStream.range(0, 80_000)
                .mapToObj(i -> row("city " + i * 7 % 250, i < 8192 ? null : "name " + i, i / 4))
                .toList();
        commit(store, transaction -> insert(transaction, table, rows));
        encoders.shutdown();
        try (Snapshot snapshot = store.snapshot()) {
            Segment extent = snapshot.data(table).segments().get(0);
            BytesVector dictionary = ((DictionaryBlock) extent.read(0, 0)).dictionary();
            assertThat(IntStream.range(0, dictionary.size())
                            .mapToObj(dictionary::getString)
                            .toList())
                    .hasSize(250)
                    .isSorted();
            assertThat(((DictionaryBlock) extent.read(0, 9)).dictionary()).isSameAs(dictionary);
            assertThat(extent.read(1, 0)).isInstanceOf(PlainBlock.class);
            assertThat(rows(snapshot, table).equals(rows)).isTrue();

            ColumnStatistics names = snapshot.data(table).statistics(1);
            assertThat(names.distinctCount()).isBetween(65_000.0, 71_808.0);
            assertThat(names.nullFraction()).isEqualTo(8192 / 80_000.0);
            ColumnStatistics numbers = snapshot.data(table).statistics(2);
            assertThat(numbers.distinctCount()).isBetween(18_000.0, 22_000.0);
            assertThat(row(numbers.minimum(), numbers.maximum())).isEqualTo(row(0, 19_999));
        }
    }

    @Test
    void aBlockWhoseValuesRepeatHasADictionaryOfItsOwn() {
        Store store = Store.open(disk, MANUAL);
        long table = createTable(store, table(store.newTableId(), "t", DataType.VARCHAR));
        List<List<Object>> rows = IntStream.range(0, 5 * 8192)
                .mapToObj(i -> row(
                        i % 11 == 0
                                ? null
                                : "a page with a rather long address, é " + (i / 8192 % 3 == 0 ? i : -(i / 5))))
                .toList();
        commit(store, transaction -> insert(transaction, table, rows));
        try (Snapshot snapshot = store.snapshot()) {
            Segment extent = snapshot.data(table).segments().get(0);
            assertThat(IntStream.range(0, 5).mapToObj(block -> extent.read(0, block) instanceof DictionaryBlock))
                    .containsExactly(false, true, true, false, true);
            assertThat(rows(snapshot, table).equals(rows)).isTrue();
            assertThat(snapshot.data(table).statistics(0).distinctCount()).isBetween(18_000.0, 22_000.0);
        }
        store.close();
        assertThat(Store.check(disk).problems()).isEmpty();
    }

    @Test
    void aLargeDictionaryIsKeptOnlyIfItHalvesTheValuesAndMemoryIsAmple() {
        assertThat(sharesDictionary(MANUAL, 70_000)).isTrue();
        assertThat(sharesDictionary(MANUAL, 45_000)).isFalse();
        assertThat(sharesDictionary(MANUAL.withCacheBytes(16 << 20), 70_000)).isFalse();
    }

    /** The rows are drawn evenly from 40,000 values, which take 2 MB. */
    private static boolean sharesDictionary(StoreOptions options, int count) {
        Random random = new Random(23);
        List<List<Object>> rows = IntStream.range(0, count)
                .mapToObj(i -> row("x".repeat(45) + random.nextInt(40_000)))
                .toList();
        try (Store store = Store.open(new SimulatedDisk(), options)) {
            long table = createTable(store, table(store.newTableId(), "t", DataType.VARCHAR));
            commit(store, transaction -> insert(transaction, table, rows));
            try (Snapshot snapshot = store.snapshot()) {
                assertThat(rows(snapshot, table).equals(rows)).isTrue();
                assertThat(snapshot.data(table).segments()).hasSize(1);
                return snapshot.data(table).segments().get(0).read(0, 0) instanceof DictionaryBlock;
            }
        }
    }
}
