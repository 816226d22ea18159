package dev.asterism.storage.snapshot;

/** How a segment is stored, for reports. */
public record Footprint(long id, boolean isTail, long fileBytes) {}
