package dev.asterism.storage.catalog;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * Another database, whose tables appear in the schema of this name. The store does not read its parts.
 *
 * @param password as a statement or an earlier release gave it; it is never stored anew
 * @param passwordVariable the environment variable that holds the password
 * @param schema the schema on the other side; null for the one that its connections start in
 * @param secretId names the password and the whole URL, which are kept outside the catalog; null if there is no secret
 */
public record AttachmentDefinition(
        String name,
        String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable String passwordVariable,
        @Nullable String schema,
        int poolSize,
        @Nullable String secretId) {
    /** The same attachment, with its secrets put in or taken out. */
    public AttachmentDefinition withLogin(String newUrl, @Nullable String newPassword, @Nullable String newSecretId) {
        return new AttachmentDefinition(
                name, newUrl, user, newPassword, passwordVariable, schema, poolSize, newSecretId);
    }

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
