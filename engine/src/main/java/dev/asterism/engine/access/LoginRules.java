package dev.asterism.engine.access;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.RoleDefinition;
import java.time.Instant;

/** Holds a user whose password was right to what its role says of logging in. */
public final class LoginRules {
    private LoginRules() {}

    /** Throws {@code 28000} if the role may not log in now, and {@code 42501} if it may not use this database. */
    public static void require(Rights rights, Catalog catalog) {
        RoleDefinition role = rights.role();
        if (UserRole.labelled(role.name()).isPresent()) {
            return;
        }
        Instant end = role.validUntil();
        if (!role.has(RoleDefinition.Attribute.LOGIN) || (end != null && end.isBefore(Instant.now()))) {
            throw new AsterismException(
                    SqlState.LOGIN_REFUSED,
                    "role \"%s\" is %s permitted to log in"
                            .formatted(role.name(), role.has(RoleDefinition.Attribute.LOGIN) ? "no longer" : "not"));
        }
        new Guard(rights, catalog, true).requireOfDatabase(Privilege.CONNECT);
    }
}
