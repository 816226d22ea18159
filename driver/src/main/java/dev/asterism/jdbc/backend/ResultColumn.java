package dev.asterism.jdbc.backend;

/**
 * One column of a result. The schema, table and name are empty unless it is a table's column, unchanged.
 *
 * @param identity whether that column numbers its rows itself
 * @param oids what PostgreSQL's protocol says of it. Only a session in the same process tells that.
 */
public record ResultColumn(
        String label,
        ColumnType type,
        boolean nullable,
        String schema,
        String table,
        String name,
        boolean identity,
        Oids oids) {
    /**
     * A column in the numbers of {@code pg_catalog}.
     *
     * @param modifier the type's size, as {@code atttypmod} has it
     * @param table with {@code column}, 0 unless it is a column of a table or a view
     */
    public record Oids(long type, int modifier, long table, int column) {
        public static final Oids UNKNOWN = new Oids(0, -1, 0, 0);
    }

    public ResultColumn(
            String label,
            ColumnType type,
            boolean nullable,
            String schema,
            String table,
            String name,
            boolean identity) {
        this(label, type, nullable, schema, table, name, identity, Oids.UNKNOWN);
    }

    /** A column that is no table's. */
    public ResultColumn(String label, ColumnType type) {
        this(label, type, true, "", "", "", false);
    }
}
