package dev.asterism.executor.lookup;

import dev.asterism.executor.plan.ScanExec;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.snapshot.KeyCursor;
import dev.asterism.storage.snapshot.KeyRange;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks keys up in an index of a stored table. It finds row ids; a column is fetched when somebody reads it. */
final class IndexSource implements LookupSource {
    private final ScanExec table;
    private final TableData data;
    private final KeyCursor cursor;
    private final int batchRows;
    private List<FlatVector> keys = List.of();
    private int keyCount;
    private int nextKey;
    /** The first key of which the cursor has not been told. */
    private int nextExpected;

    IndexSource(ScanExec table, KeyDefinition index, TableData data, int batchRows) {
        this.table = table;
        this.data = data;
        this.cursor = data.index(index).cursor();
        this.batchRows = batchRows;
    }

    @Override
    public void start(List<FlatVector> newKeys) {
        keys = newKeys;
        keyCount = newKeys.get(0).size();
        nextKey = 0;
        nextExpected = 0;
        seekNextKey();
    }

    private void seekNextKey() {
        if (nextKey == nextExpected) {
            nextExpected = cursor.expect(keys.get(0), nextKey);
        }
        cursor.seek(KeyRange.startingWith(keys, nextKey++));
    }

    @Override
    public @Nullable Batch next() {
        if (cursor.remaining() == 0 && nextKey == keyCount) {
            return null;
        }
        long[] rowIds = new long[(int) Math.min(batchRows, cursor.remaining() + keyCount - nextKey)];
        long[] positions = new long[rowIds.length];
        int count = 0;
        // Entries of deleted rows give nothing, yet count as work.
        for (long passed = 0; count < batchRows && passed < batchRows; ) {
            long entries = cursor.remaining();
            if (entries == 0) {
                if (nextKey == keyCount) {
                    break;
                }
                seekNextKey();
                continue;
            }
            if (count + entries > rowIds.length && rowIds.length < batchRows) {
                rowIds = Arrays.copyOf(rowIds, (int) Math.min(batchRows, 2 * (count + entries)));
                positions = Arrays.copyOf(positions, rowIds.length);
            }
            int end = cursor.read(rowIds, count);
            Arrays.fill(positions, count, end, nextKey - 1);
            count = end;
            passed += entries - cursor.remaining();
        }
        return FetchedColumn.rows(table, data, new LongVector(rowIds, count, null))
                .beside(Batch.of(count, new LongVector(positions, count, null)));
    }

    @Override
    public void close() {}
}
