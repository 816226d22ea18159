package dev.asterism.jdbc.backend;

/**
 * One column of a result. The schema, table and name are empty unless it is a table's column, unchanged.
 *
 * @param identity whether that column numbers its rows itself
 */
public record ResultColumn(
        String label, ColumnType type, boolean nullable, String schema, String table, String name, boolean identity) {
    /** A column that is no table's. */
    public ResultColumn(String label, ColumnType type) {
        this(label, type, true, "", "", "", false);
    }
}
