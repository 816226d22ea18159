package dev.asterism.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocks and bounds that were carried over from earlier versions of a tail equal those that are made afresh. */
class TailColumnTest {
    private static final int BLOCK_ROWS = 100;

    @ParameterizedTest
    @CsvSource({"false, 9", "false, 9000", "false, 9000000", "true, 9"})
    void everyVersionReadsTheSameAsAFreshTail(boolean isText, int spread) {
        DataType type = isText ? DataType.VARCHAR : DataType.BIGINT;
        Random random = new Random(spread);
        TailColumn column = new TailColumn(type, BLOCK_ROWS);
        VectorBuilder values = new VectorBuilder(type.layout(), 0);
        List<FlatVector> versions = new ArrayList<>();
        while (values.size() < 5 * BLOCK_ROWS) {
            for (int rows = 1 + random.nextInt(4); rows > 0; rows--) {
                long number = random.nextInt(spread) - 4L + values.size() / 70;
                Values.append(type, random.nextInt(30) == 0 ? null : isText ? "v" + number : (Object) number, values);
            }
            versions.add(values.build());
            for (FlatVector version : List.of(values.build(), versions.get(random.nextInt(versions.size())))) {
                assertThat(contents(type, column, version))
                        .isEqualTo(contents(type, new TailColumn(type, BLOCK_ROWS), version));
            }
        }
    }

    private static List<Object> contents(DataType type, TailColumn column, FlatVector version) {
        StoredColumn stored = column.asOf(version);
        BlockBounds bounds = stored.bounds();
        List<Object> contents =
                new ArrayList<>(List.of(boxed(type, bounds.minimums()), boxed(type, bounds.maximums())));
        for (int block = 0; block * BLOCK_ROWS < version.size(); block++) {
            contents.add(bounds.nullCount(block));
            contents.add(boxed(type, stored.read(block).load().flatten()));
        }
        return contents;
    }

    private static List<Object> boxed(DataType type, FlatVector values) {
        return IntStream.range(0, values.size())
                .mapToObj(row -> Values.read(type, values, row))
                .toList();
    }
}
