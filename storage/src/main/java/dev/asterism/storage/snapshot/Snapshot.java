package dev.asterism.storage.snapshot;

import dev.asterism.storage.catalog.Catalog;

/** One state of the database. Its files stay until it is closed. Threads may share it. */
public interface Snapshot extends AutoCloseable {
    Catalog catalog();

    TableData data(long tableId);

    @Override
    void close();
}
