package dev.asterism.frameworks.liquibase;

import dev.asterism.jdbc.Driver;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.url.DatabaseUrl;
import liquibase.database.DatabaseConnection;
import liquibase.database.core.PostgresDatabase;
import liquibase.exception.DatabaseException;
import liquibase.statement.SqlStatement;
import liquibase.statement.core.RawParameterizedSqlStatement;
import org.jspecify.annotations.Nullable;

/** Recognises Asterism, which change sets name with {@code dbms="asterism"}. */
public final class AsterismDatabase extends PostgresDatabase {
    /** Liquibase chooses its SQL by this version of PostgreSQL. */
    private static final int POSTGRESQL_VERSION = 15;

    @Override
    public String getShortName() {
        return "asterism";
    }

    @Override
    protected String getDefaultDatabaseProductName() {
        return Product.NAME;
    }

    @Override
    public boolean isCorrectDatabaseImplementation(DatabaseConnection connection) throws DatabaseException {
        return Product.NAME.equals(connection.getDatabaseProductName());
    }

    @Override
    public @Nullable String getDefaultDriver(String url) {
        return url.startsWith(DatabaseUrl.PREFIX) ? Driver.class.getName() : null;
    }

    @Override
    public Integer getDefaultPort() {
        return DatabaseUrl.DEFAULT_PORT;
    }

    @Override
    public int getDatabaseMajorVersion() {
        return POSTGRESQL_VERSION;
    }

    /** Liquibase would send this as a call of a procedure. */
    @Override
    protected SqlStatement getConnectionSchemaNameCallStatement() {
        return new RawParameterizedSqlStatement("SELECT current_schema");
    }

    @Override
    public boolean supportsInitiallyDeferrableColumns() {
        return false;
    }

    @Override
    public boolean supportsTablespaces() {
        return false;
    }
}
