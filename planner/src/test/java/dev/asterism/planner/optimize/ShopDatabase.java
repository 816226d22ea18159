package dev.asterism.planner.optimize;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.ColumnStatistics;
import dev.asterism.storage.snapshot.KeyIndex;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A catalog with statistics and no rows: all that planning needs. */
public final class ShopDatabase implements Snapshot {
    /** Each table's rows, then each column's number of distinct values. A mark means NOT NULL. Only the
     * last three tables have keys: the first column is primary, and a later one of that name refers to it. */
    private static final String TABLES = """
            sale 1000000 sale_id!:1000000 day_id:2000 item_id:5000 shop_id:100 units:50 price:10000
            refund 50000 sale_id!:50000 item_id:5000 units:50
            calendar 2000 day_id!:2000 yr:6 mon:12 sold_on:2000
            item 5000 item_id!:5000 brand:100 size:10
            shop 100 shop_id!:100 region_id:10 town:80
            region 10 region_id!:10 name:10
            tag 20000 item_id:5000 name:40
            country 20 country_id!:20 name:20
            customer 3000 customer_id!:3000 country_id!:20 town:80
            invoice 90000 invoice_id!:90000 customer_id:3000 units:50
            """;

    private static final Map<String, DataType> TYPES = Map.of(
            "price", DataType.decimal(12, 2),
            "sold_on", DataType.DATE,
            "brand", DataType.VARCHAR,
            "town", DataType.VARCHAR,
            "name", DataType.VARCHAR);

    private static final List<String> KEYED = List.of("country", "customer", "invoice");

    private record Statistics(long rowCount, List<ColumnStatistics> columns) implements TableData {
        @Override
        public List<Segment> segments() {
            return List.of();
        }

        @Override
        public ColumnStatistics statistics(int columnId) {
            return columns.get(columnId);
        }

        @Override
        public KeyIndex index(KeyDefinition key) {
            throw new AssertionError("planning read an index");
        }

        @Override
        public FlatVector fetch(int columnId, long[] rowIds, int count) {
            throw new AssertionError("planning read rows");
        }
    }

    private final List<TableDefinition> tables = new ArrayList<>();
    private final Map<Long, TableData> data = new HashMap<>();

    public ShopDatabase() {
        TABLES.lines().map(line -> List.of(line.split(" "))).forEach(this::addTable);
    }

    private void addTable(List<String> words) {
        List<ColumnDefinition> columns = new ArrayList<>();
        List<ColumnStatistics> statistics = new ArrayList<>();
        for (String word : words.subList(2, words.size())) {
            String name = word.replaceAll("[!:].*", "");
            long distinct = Long.parseLong(word.substring(word.indexOf(':') + 1));
            DataType type = TYPES.getOrDefault(name, DataType.INTEGER);
            boolean numbered = type.equals(DataType.INTEGER);
            columns.add(new ColumnDefinition(columns.size(), name, type, !word.contains("!"), null, null));
            statistics.add(
                    new ColumnStatistics((double) distinct, 0, numbered ? 1L : null, numbered ? distinct : null));
        }
        long id = tables.size();
        String name = words.get(0);
        List<KeyDefinition> keys = KEYED.contains(name)
                ? List.of(new KeyDefinition(name + "_pkey", KeyDefinition.Kind.PRIMARY_KEY, List.of(0), true))
                : List.of();
        List<ForeignKeyDefinition> references = KEYED.indexOf(name) > 0
                ? List.of(new ForeignKeyDefinition(
                        name + "_fkey", List.of(1), id - 1, List.of(0), ForeignKeyDefinition.Action.RESTRICT, true))
                : List.of();
        tables.add(new TableDefinition(id, Catalog.DEFAULT_SCHEMA, name, columns, keys, references, List.of(), null));
        data.put(id, new Statistics(Long.parseLong(words.get(1)), statistics));
    }

    @Override
    public Catalog catalog() {
        return Catalog.of(List.of(Catalog.DEFAULT_SCHEMA), tables, List.of());
    }

    @Override
    public TableData data(long tableId) {
        return data.get(tableId);
    }

    @Override
    public void close() {}
}
