package dev.asterism.frameworks.hibernate;

import dev.asterism.jdbc.metadata.Product;
import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** Chooses the dialect by the product's name, so that no program has to set {@code hibernate.dialect}. */
public final class AsterismDialectResolver implements DialectResolver {
    @Override
    public @Nullable Dialect resolveDialect(DialectResolutionInfo info) {
        return Product.NAME.equals(info.getDatabaseName()) ? new AsterismDialect() : null;
    }
}
