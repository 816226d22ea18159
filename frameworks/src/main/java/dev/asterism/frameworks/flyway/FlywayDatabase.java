package dev.asterism.frameworks.flyway;

import java.sql.Connection;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;

/** Asterism's abilities, and its table of applied migrations. */
final class FlywayDatabase extends Database<FlywayConnection> {
    FlywayDatabase(Configuration configuration, JdbcConnectionFactory connections, StatementInterceptor interceptor) {
        super(configuration, connections, interceptor);
    }

    @Override
    protected FlywayConnection doGetConnection(Connection connection) {
        return new FlywayConnection(this, connection);
    }

    @Override
    public void ensureSupported(Configuration configuration) {}

    @Override
    public boolean supportsDdlTransactions() {
        return true;
    }

    /** So a migration and its row of history are one transaction. */
    @Override
    public boolean useSingleConnection() {
        return true;
    }

    @Override
    public String getBooleanTrue() {
        return "TRUE";
    }

    @Override
    public String getBooleanFalse() {
        return "FALSE";
    }

    @Override
    public boolean catalogIsSchema() {
        return false;
    }

    @Override
    public String doQuote(String identifier) {
        return '"' + identifier.replace("\"", getEscapedQuote()) + '"';
    }

    @Override
    protected String getEscapedQuote() {
        return "\"\"";
    }

    @Override
    @SuppressWarnings("rawtypes") // Flyway declares the parameter so.
    public String getRawCreateScript(Table table, boolean baseline) {
        String create = """
                CREATE TABLE %s (
                    installed_rank INTEGER PRIMARY KEY,
                    version VARCHAR,
                    description VARCHAR NOT NULL,
                    type VARCHAR NOT NULL,
                    script VARCHAR NOT NULL,
                    checksum INTEGER,
                    installed_by VARCHAR NOT NULL,
                    installed_on TIMESTAMP NOT NULL DEFAULT localtimestamp,
                    execution_time INTEGER NOT NULL,
                    success BOOLEAN NOT NULL);
                """.formatted(table);
        return baseline ? create + getBaselineStatement(table) + ";" : create;
    }
}
