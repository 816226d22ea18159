package dev.asterism.storage.catalog;

/** A CHECK constraint, as text that the store does not read. */
public record CheckDefinition(String name, String sql) {}
