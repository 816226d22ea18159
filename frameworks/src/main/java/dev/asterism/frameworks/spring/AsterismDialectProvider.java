package dev.asterism.frameworks.spring;

import dev.asterism.jdbc.metadata.Product;
import java.util.Optional;
import org.springframework.data.jdbc.core.dialect.DialectResolver;
import org.springframework.data.jdbc.core.dialect.JdbcPostgresDialect;
import org.springframework.data.relational.core.dialect.Dialect;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcOperations;

/** Gives Spring Data JDBC its own dialect of PostgreSQL, which Asterism speaks unchanged. */
public final class AsterismDialectProvider implements DialectResolver.JdbcDialectProvider {
    @Override
    public Optional<Dialect> getDialect(JdbcOperations operations) {
        ConnectionCallback<String> product =
                connection -> connection.getMetaData().getDatabaseProductName();
        return Product.NAME.equals(operations.execute(product))
                ? Optional.of(JdbcPostgresDialect.INSTANCE)
                : Optional.empty();
    }
}
