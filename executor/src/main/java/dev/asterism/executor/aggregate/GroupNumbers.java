package dev.asterism.executor.aggregate;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Numbers the distinct rows of some columns from 0, as an aggregation numbers its groups. For one thread. */
public final class GroupNumbers {
    private final int width;
    private final KeyTable table;
    private final KeyBatch packed;
    private final DenseGroups dense;

    public GroupNumbers(List<DataType> types, Reservation memory) {
        width = types.size();
        table = new KeyTable(types, memory);
        packed = new KeyBatch(types);
        dense = new DenseGroups(width, memory);
    }

    /** The number of each row. */
    public int[] number(Vector[] columns, int count) {
        int[] numbers = new int[count];
        if (!dense.findOrAdd(columns, count, table, packed, numbers)) {
            packed.load(columns, count);
            table.findOrAdd(packed, numbers);
        }
        return numbers;
    }

    public int size() {
        return table.size();
    }

    /** The rows that have the given numbers. */
    public FlatVector[] rows(int[] numbers) {
        FlatVector[] columns = new FlatVector[width];
        Arrays.setAll(columns, column -> table.column(column, numbers, numbers.length));
        return columns;
    }
}
