package dev.asterism.engine.permission;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.PasswordHash;
import dev.asterism.engine.access.Roles;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.engine.access.SecretFiles;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.RoleDefinition;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Has a role's line in the users file follow a statement, once that commits. */
record LoginEditor(Editing editing) {
    private static final int LONGEST_PASSWORD = 1000;

    /** An empty password removes the login. */
    void setPassword(String name, String password) {
        Roles roles = editing.roles();
        boolean had = roles.hasPassword(name);
        if (UserRole.isBuiltIn(name) && !had) {
            throw new AsterismException(
                            SqlState.RESERVED_NAME, "role \"%s\" is built in, and takes no password".formatted(name))
                    .withHint("the owner's password is in the file " + SecretFiles.ADMIN_PASSWORD);
        }
        RoleDefinition role = roles.definition(name);
        if (password.isEmpty()) {
            editing.store(role);
            remove(name);
            return;
        }
        requireLoginName(name);
        PasswordHash hash = hash(password);
        UserRole builtIn = UserRole.highestOf(role.memberships().keySet());
        editEndingSessions(name, accounts -> {
            Account old = accounts.get(name);
            // A user who was removed meanwhile stays so.
            if (old != null || !had) {
                accounts.put(name, new Account(name, old == null ? builtIn : old.role(), hash));
            }
        });
    }

    private static PasswordHash hash(String password) {
        if (password.matches("md5\\p{XDigit}{32}")) {
            throw AsterismException.unsupported("a password that is hashed with MD5");
        }
        if (password.length() > LONGEST_PASSWORD) {
            throw invalid("a password has at most %d characters".formatted(LONGEST_PASSWORD));
        }
        return password.startsWith("SCRAM-SHA-256$")
                ? ScramVerifier.parse(password)
                        .orElseThrow(() -> invalid("the SCRAM verifier is malformed, or has over %d rounds"
                                .formatted(ScramVerifier.MOST_ITERATIONS)))
                : PasswordHash.of(password);
    }

    void setBuiltIn(String name, UserRole role) {
        if (editing.roles().hasPassword(name)) {
            editing.execution
                    .session()
                    .roles()
                    .editLogins(
                            accounts -> accounts.computeIfPresent(
                                    name, (same, old) -> new Account(name, role, old.password())),
                            () -> {});
        }
    }

    void rename(String name, String newName) {
        if (editing.roles().hasPassword(name)) {
            requireLoginName(newName);
            editEndingSessions(
                    name,
                    accounts -> Optional.ofNullable(accounts.remove(name))
                            .ifPresent(old -> accounts.put(newName, new Account(newName, old.role(), old.password()))));
        }
    }

    void remove(String name) {
        if (editing.roles().hasPassword(name)) {
            editEndingSessions(name, accounts -> accounts.remove(name));
        }
    }

    private void editEndingSessions(String user, Consumer<Map<String, Account>> change) {
        SessionState session = editing.execution.session();
        session.roles()
                .editLogins(
                        change, () -> session.services().activity().endSessionsOf(Set.of(user), session.activity()));
    }

    private static void requireLoginName(String name) {
        if (!Account.isName(name)) {
            throw invalid("the name of a role with a password must be " + Account.NAME_RULE);
        }
    }

    private static AsterismException invalid(String message) {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
