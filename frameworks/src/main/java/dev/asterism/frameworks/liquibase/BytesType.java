package dev.asterism.frameworks.liquibase;

import liquibase.database.Database;
import liquibase.datatype.DataTypeInfo;
import liquibase.datatype.DatabaseDataType;
import liquibase.datatype.LiquibaseDataType;
import liquibase.datatype.core.BlobType;

/** Stores a {@code BLOB} in its row. For PostgreSQL, Liquibase would refer to a large object. */
@DataTypeInfo(
        name = "blob",
        aliases = "java.sql.Types.BLOB",
        minParameters = 0,
        maxParameters = 1,
        priority = LiquibaseDataType.PRIORITY_DATABASE)
public final class BytesType extends BlobType {
    @Override
    public boolean supports(Database database) {
        return database instanceof AsterismDatabase;
    }

    @Override
    public DatabaseDataType toDatabaseDataType(Database database) {
        return new DatabaseDataType("BYTEA");
    }
}
