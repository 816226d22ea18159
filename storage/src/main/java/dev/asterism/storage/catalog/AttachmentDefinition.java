package dev.asterism.storage.catalog;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * Another database, whose tables appear in the schema of this name. The store does not read its parts.
 *
 * @param passwordVariable the environment variable that holds the password
 * @param schema the schema on the other side; null for the one that its connections start in
 */
public record AttachmentDefinition(
        String name,
        String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable String passwordVariable,
        @Nullable String schema,
        int poolSize) {
    /** The refusal of any change to what it holds. */
    public AsterismException readOnly() {
        return new AsterismException(SqlState.READ_ONLY_TRANSACTION, this + " is read-only");
    }

    /** Leaves out the URL too, which may hold a password. */
    @Override
    public String toString() {
        return "attached database \"" + name + "\"";
    }
}
