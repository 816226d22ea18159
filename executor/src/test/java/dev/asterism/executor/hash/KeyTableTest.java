package dev.asterism.executor.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private static final int BATCH_ROWS = 1000;

    private final MemoryBudget budget = new MemoryBudget(64 << 20);

    @Test
    void numbersKeysAsAMapDoes() {
        List<List<DataType>> keys = List.of(
                List.of(DataType.INTEGER),
                List.of(DataType.BIGINT),
                List.of(DataType.VARCHAR),
                List.of(DataType.VARCHAR, DataType.BIGINT, DataType.VARCHAR));
        for (List<DataType> types : keys) {
            try (KeyTable table = new KeyTable(types, new Reservation(budget, "test"))) {
                compareWithMap(types, table, new Random(types.size()));
            }
            assertThat(budget.used()).isZero();
        }
    }

    @Test
    void tellsApartWordsWithTheSameHash() {
        List<DataType> types = List.of(DataType.BIGINT);
        KeyBatch keys = new KeyBatch(types);
        Random random = new Random(1);
        try (KeyTable table = new KeyTable(types, new Reservation(budget, "test"))) {
            // So many 32-bit hashes have dozens of collisions, within each half and between them.
            int count = 400_000;
            keys.load(new Vector[] {new LongVector(LongStream.range(0, count).toArray(), count, null)}, count);
            assertThat(table.addNew(keys)).hasSize(count);
            keys.load(new Vector[] {new LongVector(random.longs(count).toArray(), count, null)}, count);
            int[] ids = new int[count];
            table.find(keys, ids);
            assertThat(Arrays.stream(ids).max()).hasValue(KeyTable.ABSENT);
            assertThat(table.addNew(keys)).hasSize(count);
        }
    }

    private static void compareWithMap(List<DataType> types, KeyTable table, Random random) {
        Map<List<Object>, Integer> expected = new HashMap<>();
        KeyBatch keys = new KeyBatch(types);
        int[] ids = new int[BATCH_ROWS];
        for (int batch = 0; batch < 30; batch++) {
            boolean nulls = batch > 20 && random.nextBoolean();
            List<List<Object>> rows = Stream.generate(() -> key(types, nulls, random))
                    .limit(BATCH_ROWS)
                    .toList();
            Vector[] columns = new Vector[types.size()];
            Arrays.setAll(columns, i -> column(types.get(i), rows, i));
            keys.load(columns, BATCH_ROWS);

            table.find(keys, ids);
            assertThat(ids)
                    .isEqualTo(rows.stream()
                            .mapToInt(row -> expected.getOrDefault(row, KeyTable.ABSENT))
                            .toArray());
            table.findOrAdd(keys, ids);
            assertThat(ids)
                    .isEqualTo(rows.stream()
                            .mapToInt(row -> expected.computeIfAbsent(row, key -> expected.size()))
                            .toArray());
            for (int i = 0; i < types.size(); i++) {
                FlatVector stored = table.column(i, ids, BATCH_ROWS);
                for (int row = 0; row < BATCH_ROWS; row++) {
                    assertThat(Values.read(types.get(i), stored, row))
                            .isEqualTo(rows.get(row).get(i));
                }
            }
        }
    }

    private static List<Object> key(List<DataType> types, boolean nulls, Random random) {
        long number = random.nextInt(20_000) - 10_000L;
        List<Object> key = new ArrayList<>();
        for (DataType type : types) {
            Object value = switch (type.kind()) {
                case INTEGER -> number;
                case BIGINT -> number << 31;
                default -> "x".repeat(Math.floorMod(number + 7L * key.size(), 20)) + number;
            };
            key.add(nulls && random.nextInt(10) == 0 ? null : value);
        }
        return key;
    }

    private static FlatVector column(DataType type, List<List<Object>> rows, int column) {
        VectorBuilder builder = new VectorBuilder(type.layout(), rows.size());
        rows.forEach(row -> Values.append(type, row.get(column), builder));
        return builder.build();
    }
}
