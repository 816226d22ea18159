package dev.asterism.storage.store;

/** What a backup or a restored database holds. */
public record CopyReport(int tables, long rows, int files, long bytes) {}
