package dev.asterism.storage.catalog;

/** The full name of a table or a view. */
public record RelationName(String schema, String name) {}
