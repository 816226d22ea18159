package dev.asterism.executor.aggregate;

/** Consecutive finished groups of a table. */
record GroupSlice(GroupTable table, int from, int to) {
    static GroupSlice whole(GroupTable table) {
        return new GroupSlice(table, 0, table.size());
    }

    int size() {
        return to - from;
    }
}
