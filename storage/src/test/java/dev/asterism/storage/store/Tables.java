package dev.asterism.storage.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short ways for tests to define, change and read tables. A row is a list of boxed values. */
final class Tables {
    static final StoreOptions MANUAL = StoreOptions.defaults().withBackground(false);
    static final StoreOptions TINY = MANUAL.withBlockRows(4).withExtentRows(24);

    private Tables() {}

    /** A table whose nullable columns are named c0, c1 and so on. */
    static TableDefinition table(long id, String name, DataType... types) {
        List<ColumnDefinition> columns = IntStream.range(0, types.length)
                .mapToObj(column -> new ColumnDefinition(column, "c" + column, types[column], true, null, null))
                .toList();
        return new TableDefinition(id, Catalog.DEFAULT_SCHEMA, name, columns, List.of(), List.of(), List.of(), null);
    }

    static TableDefinition keyed(TableDefinition table, KeyDefinition.Kind kind, Integer... columnIds) {
        KeyDefinition key =
                new KeyDefinition(table.name() + "_key" + table.keys().size(), kind, List.of(columnIds), true);
        return table.withKeys(
                Stream.concat(table.keys().stream(), Stream.of(key)).toList());
    }

    static TableDefinition referring(
            TableDefinition table, int columnId, long parent, ForeignKeyDefinition.Action action) {
        return table.withForeignKeys(List.of(
                new ForeignKeyDefinition(table.name() + "_fkey", List.of(columnId), parent, List.of(0), action, true)));
    }

    /** Two BIGINT columns, of which the first is the primary key. */
    static TableDefinition pairs(long id, String name) {
        return keyed(table(id, name, DataType.BIGINT, DataType.BIGINT), KeyDefinition.Kind.PRIMARY_KEY, 0);
    }

    static long createTable(Store store, TableDefinition table) {
        commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withTable(table)));
        return table.id();
    }

    /** A table of {@link #pairs} with the keys from 0 up to {@code count}. */
    static long createPairs(Store store, String name, int count) {
        long id = createTable(store, pairs(store.newTableId(), name));
        commit(store, transaction -> insert(transaction, id, range(0, count)));
        return id;
    }

    static void commit(Store store, Consumer<Transaction> work) {
        try (Transaction transaction = store.begin()) {
            work.accept(transaction);
            transaction.commit();
        }
    }

    static void alter(Transaction transaction, long tableId, UnaryOperator<TableDefinition> change) {
        transaction.changeCatalog(catalog -> catalog.withTable(change.apply(catalog.table(tableId))));
    }

    static List<Object> row(Object... values) {
        return Arrays.stream(values)
                .map(value -> value instanceof Integer small ? (Object) small.longValue() : value)
                .toList();
    }

    static List<List<Object>> range(int from, int to) {
        return IntStream.range(from, to).mapToObj(key -> row(key, key)).toList();
    }

    static long key(List<Object> row) {
        return (Long) row.get(0);
    }

    static Batch batch(TableDefinition table, List<List<Object>> rows) {
        List<FlatVector> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            VectorBuilder builder = new VectorBuilder(column.type().layout(), rows.size());
            rows.forEach(row -> Values.append(column.type(), row.get(columns.size()), builder));
            columns.add(builder.build());
        }
        return Batch.of(rows.size(), columns);
    }

    static void insert(Transaction transaction, long tableId, List<List<Object>> rows) {
        try (Snapshot snapshot = transaction.snapshot();
                TableChange change = transaction.change(tableId)) {
            change.insert(batch(snapshot.catalog().table(tableId), rows));
            change.finish();
        }
    }

    static void delete(Transaction transaction, long tableId, Predicate<List<Object>> which) {
        try (Snapshot snapshot = transaction.snapshot();
                TableChange change = transaction.change(tableId)) {
            change.delete(ids(select(snapshot, tableId, which).keySet()));
            change.finish();
        }
    }

    static void update(
            Transaction transaction, long tableId, Predicate<List<Object>> which, UnaryOperator<List<Object>> how) {
        try (Snapshot snapshot = transaction.snapshot();
                TableChange change = transaction.change(tableId)) {
            Map<Long, List<Object>> rows = select(snapshot, tableId, which);
            change.supersede(ids(rows.keySet()));
            change.insert(batch(
                    snapshot.catalog().table(tableId),
                    rows.values().stream().map(how).toList()));
            change.finish();
        }
    }

    static void truncate(Transaction transaction, long tableId) {
        try (Snapshot snapshot = transaction.snapshot();
                TableChange change = transaction.replace(snapshot.catalog().table(tableId))) {
            change.finish();
        }
    }

    static LongVector ids(Collection<Long> ids) {
        return new LongVector(ids.stream().mapToLong(Long::longValue).toArray(), ids.size(), null);
    }

    static List<List<Object>> rows(Store store, long tableId) {
        try (Snapshot snapshot = store.snapshot()) {
            return rows(snapshot, tableId);
        }
    }

    static List<List<Object>> rows(Transaction transaction, long tableId) {
        try (Snapshot snapshot = transaction.snapshot()) {
            return rows(snapshot, tableId);
        }
    }

    static List<List<Object>> rows(Snapshot snapshot, long tableId) {
        List<List<Object>> rows =
                List.copyOf(select(snapshot, tableId, row -> true).values());
        assertThat(snapshot.data(tableId).rowCount()).isEqualTo(rows.size());
        return rows;
    }

    /** Scans a table as the executor does, for its matching rows by id. */
    static Map<Long, List<Object>> select(Snapshot snapshot, long tableId, Predicate<List<Object>> which) {
        return select(snapshot.catalog().table(tableId).columns(), snapshot.data(tableId), which);
    }

    static Map<Long, List<Object>> select(
            List<ColumnDefinition> columns, TableData data, Predicate<List<Object>> which) {
        Map<Long, List<Object>> rows = new LinkedHashMap<>();
        for (Segment segment : data.segments()) {
            for (int block = 0; block < segment.blockCount(); block++) {
                List<FlatVector> vectors = new ArrayList<>();
                for (ColumnDefinition column : columns) {
                    vectors.add(segment.read(column.id(), block).load().flatten());
                }
                long[] deleted = segment.deleted(block);
                for (int place = 0; place < segment.rowCount(block); place++) {
                    List<Object> row = new ArrayList<>();
                    for (int column = 0; column < columns.size(); column++) {
                        row.add(Values.read(columns.get(column).type(), vectors.get(column), place));
                    }
                    if ((deleted == null || !Bitmaps.get(deleted, place)) && which.test(row)) {
                        rows.put(segment.firstRowId(block) + place, row);
                    }
                }
            }
        }
        return rows;
    }

    /** The ids of the rows that an index finds for a key, or a prefix of it. */
    static List<Long> find(Snapshot snapshot, long tableId, KeyDefinition key, List<Object> values) {
        TableDefinition table = snapshot.catalog().table(tableId);
        List<FlatVector> probes = new ArrayList<>();
        values.forEach(value -> probes.add(
                Values.single(table.column(key.columnIds().get(probes.size())).type(), value)));
        List<Long> found = new ArrayList<>();
        snapshot.data(tableId).index(key).find(probes, (probe, rowId) -> found.add(rowId));
        return found;
    }

    static void assertFails(SqlState state, String part, ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(part)
                .isInstanceOfSatisfying(
                        AsterismException.class,
                        e -> assertThat(e.state()).as(e.getMessage()).isEqualTo(state));
    }

    static void assertSound(SimulatedDisk disk) {
        assertThat(Store.check(disk.afterKill()).problems()).isEmpty();
    }
}
