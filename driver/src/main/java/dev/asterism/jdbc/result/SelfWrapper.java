package dev.asterism.jdbc.result;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing but itself. */
public abstract class SelfWrapper implements Wrapper {
    @Override
    public final <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw SqlErrors.invalidArgument(getClass().getSimpleName() + " is not a wrapper for " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    public final boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
