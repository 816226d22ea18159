package dev.asterism.executor.expression;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.privilege.Securable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What expressions may ask and tell their session about roles, settings, locks and the catalog. Any thread of a run may call it. */
public interface SessionAccess {
    /** For a run outside any session. */
    SessionAccess NONE = new SessionAccess() {
        @Override
        public Optional<String> sessionUser() {
            return Optional.empty();
        }

        @Override
        public boolean hasPrivilege(Question question) {
            throw outside();
        }

        @Override
        public boolean hasRole(@Nullable String member, String role, String how) {
            throw outside();
        }

        @Override
        public boolean isRowSecurityActive(String table) {
            throw outside();
        }

        @Override
        public String set(String setting, @Nullable String value, boolean local) {
            throw outside();
        }

        @Override
        public SessionLocks locks() {
            throw outside();
        }

        @Override
        public SystemCatalog catalog() {
            throw AsterismException.unsupported("a function of the catalog outside a session");
        }

        private AsterismException outside() {
            return AsterismException.unsupported("a function of privileges, settings or locks outside a session");
        }
    };

    /**
     * Whether a role holds one of some privileges, in the words of {@code has_table_privilege} and its kin.
     *
     * @param role null for the current one
     * @param column null unless the question is about one column
     * @param anyColumn whether a privilege on any one column will do
     */
    record Question(
            @Nullable String role,
            Securable.Kind kind,
            String object,
            @Nullable String column,
            boolean anyColumn,
            String privileges) {}

    /** The user before any {@code SET ROLE}. */
    Optional<String> sessionUser();

    boolean hasPrivilege(Question question);

    /** With no member, it is about the current role. */
    boolean hasRole(@Nullable String member, String role, String how);

    boolean isRowSecurityActive(String table);

    /** Changes a setting for the following statements, and returns its new text. */
    String set(String setting, @Nullable String value, boolean local);

    SessionLocks locks();

    SystemCatalog catalog();
}
