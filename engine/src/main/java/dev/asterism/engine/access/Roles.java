package dev.asterism.engine.access;

import dev.asterism.storage.catalog.Permissions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.privilege.Securable;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Every role at one moment: the built-in ones, those of the catalog, and the users of the {@link LoginStore}. A user's line
 * there decides which built-in role it has. Threads may share it.
 */
public final class Roles {
    private final Permissions permissions;
    private final Map<String, Account> logins;
    private final Map<String, Rights> rights = new ConcurrentHashMap<>();

    public Roles(Permissions permissions, Map<String, Account> logins) {
        this.permissions = permissions;
        this.logins = logins;
    }

    public Permissions permissions() {
        return permissions;
    }

    @SuppressWarnings("ReferenceEquality") // The store keeps one map until it changes.
    public boolean areOf(Permissions others, Map<String, Account> otherLogins) {
        return permissions.equals(others) && logins == otherLogins;
    }

    public boolean hasPassword(String name) {
        return logins.containsKey(name);
    }

    public boolean exists(String name) {
        return UserRole.isBuiltIn(name)
                || logins.containsKey(name)
                || permissions.findRole(name).isPresent();
    }

    /** In the order of their names. */
    public Stream<RoleDefinition> all() {
        return Stream.of(
                        Stream.of(UserRole.values()).map(UserRole::label).filter(UserRole::isBuiltIn),
                        logins.keySet().stream(),
                        permissions.roles().stream().map(RoleDefinition::name))
                .flatMap(names -> names)
                .distinct()
                .sorted()
                .map(this::definition);
    }

    /** Throws {@code 42704} if there is no such role. */
    public RoleDefinition definition(String name) {
        if (!exists(name)) {
            throw new AsterismException(SqlState.UNDEFINED_OBJECT, "role \"%s\" does not exist".formatted(name));
        }
        return definitionOrNone(name);
    }

    RoleDefinition definitionOrNone(String name) {
        Account login = UserRole.isBuiltIn(name) ? null : logins.get(name);
        return login == null
                ? permissions.findRole(name).orElseGet(() -> RoleDefinition.named(name))
                : ofUser(name, login.role());
    }

    private RoleDefinition ofUser(String name, UserRole builtIn) {
        RoleDefinition role = permissions
                .findRole(name)
                .orElseGet(() -> RoleDefinition.named(name).with(RoleDefinition.Attribute.LOGIN, true));
        for (UserRole each : UserRole.values()) {
            if (each != UserRole.NONE) {
                role = role.withMembership(
                        each.label(), each == builtIn ? role.memberships().getOrDefault(each.label(), false) : null);
            }
        }
        return role;
    }

    /** A name that is no role's has the rights of {@code PUBLIC}. */
    public Rights rightsOf(String name) {
        return rights.computeIfAbsent(name, first -> new Rights(this, name, definitionOrNone(name)));
    }

    public Rights ownerOf(Securable object) {
        return rightsOf(permissions.of(object).owner());
    }

    /** A login that has the name of a built-in role gets nothing by that name. */
    public Rights rightsOf(Login login) {
        Account account = login.checked() ? logins.get(login.user()) : null;
        UserRole builtIn = account == null ? login.role() : account.role();
        if (login.checked() && !UserRole.isBuiltIn(login.user())) {
            return new Rights(this, login.user(), ofUser(login.user(), builtIn));
        }
        return new Rights(this, login.user(), definitionOrNone(builtIn.label()));
    }

    /**
     * Stores the users whom changed permissions name, as they are now. What they own then works on when they are removed from
     * the users file, and in a copy of the database that has none.
     */
    public Permissions withUsersStored(Permissions changed) {
        Roles after = new Roles(changed, logins);
        Set<String> named = logins.isEmpty() ? Set.of() : changed.namedRoles();
        Permissions stored = changed;
        for (String user : logins.keySet()) {
            if (!UserRole.isBuiltIn(user)
                    && (named.contains(user) || changed.findRole(user).isPresent())) {
                stored = stored.with(after.definition(user));
            }
        }
        return stored;
    }
}
