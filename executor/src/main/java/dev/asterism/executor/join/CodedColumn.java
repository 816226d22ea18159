package dev.asterism.executor.join;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A build column as small codes for its distinct values, by which an aggregate can address its groups. */
final class CodedColumn implements ColumnSource {
    static final int MAX_DISTINCT = 1 << 14;

    private final FlatVector dictionary;
    private final int[] codes;

    private CodedColumn(FlatVector dictionary, int[] codes) {
        this.dictionary = dictionary;
        this.codes = codes;
    }

    /** Null when the column has too many distinct values, or values that are equal without being the same. */
    static @Nullable CodedColumn of(BuildRows rows, int channel, int rowCount, Reservation memory) {
        DataType type = rows.types().get(channel);
        if ((type.layout() != Layout.LONG && type.layout() != Layout.BYTES) || !KeyForm.isPlain(type)) {
            return null;
        }
        Allowance allowance = new Allowance(memory);
        allowance.grow((long) Integer.BYTES * rowCount);
        int[] codes = new int[rowCount];
        int[] ids = new int[Math.min(rowCount, PagedColumn.PAGE_ROWS)];
        KeyBatch keys = new KeyBatch(List.of(type));
        try (KeyTable table = new KeyTable(List.of(type), memory)) {
            for (int first = 0; first < rowCount; first += PagedColumn.PAGE_ROWS) {
                FlatVector page = rows.page(channel, first >>> PagedColumn.PAGE_BITS);
                keys.load(new Vector[] {page}, page.size());
                table.findOrAdd(keys, ids);
                System.arraycopy(ids, 0, codes, first, page.size());
                if (table.size() > MAX_DISTINCT) {
                    allowance.close();
                    return null;
                }
            }
            FlatVector dictionary = table.column(0, Rows.range(0, table.size()), table.size());
            allowance.grow(dictionary.retainedBytes());
            return new CodedColumn(dictionary, codes);
        }
    }

    @Override
    public Vector load() {
        return new DictionaryVector(dictionary, codes, codes.length, null);
    }

    @Override
    public Vector gather(int[] rows, int count) {
        return new DictionaryVector(dictionary, Rows.gather(codes, rows, count), count, null);
    }
}
