package dev.asterism.frameworks.liquibase;

import java.sql.SQLException;
import java.util.Map;
import liquibase.database.Database;
import liquibase.exception.DatabaseException;
import liquibase.snapshot.CachedRow;
import liquibase.snapshot.SnapshotGenerator;
import liquibase.snapshot.jvm.ColumnSnapshotGenerator;
import liquibase.structure.DatabaseObject;
import liquibase.structure.core.Column;
import liquibase.structure.core.Relation;

/** Reads columns, with their types named as PostgreSQL's driver names them. */
@SuppressWarnings("unchecked") // Liquibase's class has a raw method, and its interface asks for a generic array.
public final class ColumnSnapshots extends ColumnSnapshotGenerator {
    /** Under our names, Liquibase would miss an identity column, or give a size to a type that takes none. */
    private static final Map<String, String> POSTGRESQL_NAMES = Map.of(
            "BOOLEAN", "bool",
            "INTEGER", "int4",
            "REAL", "float4",
            "DOUBLE", "float8",
            "VARBINARY", "bytea");

    @Override
    public int getPriority(Class<? extends DatabaseObject> type, Database database) {
        int usual = super.getPriority(type, database);
        return database instanceof AsterismDatabase && usual != PRIORITY_NONE ? usual + 1 : PRIORITY_NONE;
    }

    @Override
    public Class<? extends SnapshotGenerator>[] replaces() {
        return (Class<? extends SnapshotGenerator>[]) new Class<?>[] {ColumnSnapshotGenerator.class};
    }

    @Override
    protected Column readColumn(CachedRow row, Relation table, Database database)
            throws SQLException, DatabaseException {
        String type = row.getString("TYPE_NAME");
        row.set("TYPE_NAME", POSTGRESQL_NAMES.getOrDefault(type, type));
        if (type.equals("INTERVAL")) {
            // Liquibase would take the width of its text for a precision.
            row.set("COLUMN_SIZE", null);
        }
        return super.readColumn(row, table, database);
    }
}
