package dev.asterism.jdbc.backend;

/** One column of a result. The schema, table and name are empty unless it is a table's column, unchanged. */
public record ResultColumn(String label, ColumnType type, boolean nullable, String schema, String table, String name) {}
