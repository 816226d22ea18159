package dev.asterism.executor.join;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how a star's arm hands its columns to the aggregate. Columns with few values come as codes for those values.
 * Columns that together nearly identify the arm's rows, such as a customer's name and address, all come as the number of
 * the row, so that a fact finds its group by that one number and the text is hashed once for each row.
 */
final class ColumnCoding {
    private static final int SAMPLE_ROWS = 1 << 13;
    private static final double NEARLY_UNIQUE = 0.45;

    /** Copying a row into a whole column costs about this share of hashing it. */
    private static final int COPY_SHARE = 16;

    private static final long MAX_WHOLE_BYTES = 32 << 20;

    private final BuildRows rows;
    private final int rowCount;
    private final Reservation memory;
    private final Run run;
    private @Nullable Boolean byRow;

    /** The count includes an outer join's row of NULLs. */
    ColumnCoding(BuildRows rows, int rowCount, Reservation memory, Run run) {
        this.rows = rows;
        this.rowCount = rowCount;
        this.memory = memory;
        this.run = run;
    }

    /** Codes the grouping columns, and the other text that the aggregate reads. */
    void apply(BitSet grouping, BitSet read) {
        int[] keys = grouping.stream().toArray();
        boolean wide = keys.length > 1 || (keys.length == 1 && isText(keys[0]) && rowCount > CodedColumn.MAX_DISTINCT);

        for (int channel : keys) {
            ColumnSource byValue = byValue(channel);
            rows.replace(
                    channel,
                    !wide
                            ? byValue
                            : new EventuallyCodedColumn(
                                    byValue, 1 + rowCount / COPY_SHARE, () -> byRow(keys) ? whole(channel) : null));
        }
        read.stream()
                .filter(channel -> !grouping.get(channel) && isText(channel) && rows.pageCount() > 1)
                .forEach(channel -> rows.replace(channel, byValue(channel)));
    }

    private synchronized boolean byRow(int[] keys) {
        if (byRow == null) {
            byRow = nearlyIdentifyRows(keys);
        }
        return byRow;
    }

    private boolean isText(int channel) {
        return rows.types().get(channel).layout() == Layout.BYTES;
    }

    /** Coding by value costs about as much as grouping as many rows without codes, so it never pays for fewer. */
    private ColumnSource byValue(int channel) {
        return new EventuallyCodedColumn(rows.source(channel), rowCount, () -> codeIfRoom(channel));
    }

    /** Codes only save time, so running short of memory for them must not fail the query. */
    private @Nullable ColumnSource codeIfRoom(int channel) {
        CodedColumn coded;
        long bytes;
        try (Reservation trial = run.reserve("coding of a column")) {
            coded = trial.attempt(() -> CodedColumn.of(rows, channel, rowCount, trial));
            bytes = trial.held();
        }
        return coded != null && memory.hasRoom(bytes) && memory.tryGrow(bytes) ? coded : null;
    }

    private boolean nearlyIdentifyRows(int[] channels) {
        int count = Math.min(SAMPLE_ROWS, rowCount);
        KeyBatch keys =
                new KeyBatch(Arrays.stream(channels).mapToObj(rows.types()::get).toList());
        keys.load(
                Arrays.stream(channels)
                        .mapToObj(channel -> rows.page(channel, 0))
                        .toArray(Vector[]::new),
                count);
        // Counts hashes by the bits that they set, which is near enough and reserves nothing.
        long[] seen = Bitmaps.allocate(Long.SIZE * SAMPLE_ROWS);
        for (int row = 0; row < count; row++) {
            Bitmaps.set(seen, keys.hashes()[row] & (Long.SIZE * SAMPLE_ROWS - 1));
        }
        return Bitmaps.count(seen) > NEARLY_UNIQUE * count;
    }

    /** The column as one dictionary with an entry for each row; null when there is no room for that. */
    private @Nullable ColumnSource whole(int channel) {
        List<FlatVector> pages = IntStream.rangeClosed(0, (rowCount - 1) >>> PagedColumn.PAGE_BITS)
                .mapToObj(page -> rows.page(channel, page))
                .toList();
        long bytes = pages.stream().mapToLong(FlatVector::retainedBytes).sum();
        if (pages.size() == 1) {
            return new WholeColumn(pages.get(0));
        }
        if (bytes > MAX_WHOLE_BYTES || !memory.hasRoom(2 * bytes) || !memory.tryGrow(bytes)) {
            return null;
        }
        VectorBuilder values = new VectorBuilder(pages.get(0).layout(), rowCount);
        values.expectBytes(pages.stream()
                .mapToInt(page -> page instanceof BytesVector text ? text.offsets()[text.size()] : 0)
                .sum());
        pages.forEach(values::appendAll);
        return new WholeColumn(values.build());
    }

    private record WholeColumn(FlatVector values) implements ColumnSource {
        @Override
        public Vector load() {
            return values;
        }

        @Override
        public Vector gather(int[] rows, int count) {
            return new DictionaryVector(values, Arrays.copyOf(rows, count), count, null);
        }
    }
}
