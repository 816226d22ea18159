package dev.asterism.frameworks.flyway;

import dev.asterism.jdbc.Driver;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.url.DatabaseUrl;
import java.sql.Connection;
import java.sql.Types;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** Recognises Asterism's URLs and connections. */
public final class AsterismDatabaseType extends BaseDatabaseType {
    @Override
    public String getName() {
        return Product.NAME;
    }

    @Override
    public int getNullType() {
        return Types.NULL;
    }

    @Override
    public boolean handlesJDBCUrl(String url) {
        return url.startsWith(DatabaseUrl.PREFIX);
    }

    @Override
    public String getDriverClass(String url, ClassLoader classLoader) {
        return Driver.class.getName();
    }

    @Override
    public boolean handlesDatabaseProductNameAndVersion(String name, String version, Connection connection) {
        // Flyway has added the version to the name.
        return name.startsWith(Product.NAME + " ");
    }

    @Override
    public Database<?> createDatabase(
            Configuration configuration, JdbcConnectionFactory connections, StatementInterceptor interceptor) {
        return new FlywayDatabase(configuration, connections, interceptor);
    }

    @Override
    public Parser createParser(Configuration configuration, ResourceProvider resources, ParsingContext context) {
        return new ScriptParser(configuration, context);
    }
}
