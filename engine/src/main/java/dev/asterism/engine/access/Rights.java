package dev.asterism.engine.access;

import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.privilege.Securable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What one role may do, by its memberships, its grants and its built-in role. Immutable. */
public final class Rights {
    private final Roles roles;
    private final String user;
    private final RoleDefinition role;
    /** The roles whose privileges it has, its own included. */
    private final Set<String> inherited = new HashSet<>();
    /** Those that it may become with {@code SET ROLE}. */
    private final Set<String> reachable = new HashSet<>();

    private final UserRole builtIn;

    Rights(Roles roles, String user, RoleDefinition role) {
        this.roles = roles;
        this.user = user;
        this.role = role;
        collect(role, inherited, true);
        collect(role, reachable, false);
        this.builtIn = UserRole.highestOf(inherited);
    }

    private void collect(RoleDefinition member, Set<String> found, boolean onlyInherited) {
        if (!found.add(member.name())) {
            return;
        }
        for (UserRole lower : UserRole.values()) {
            if (lower != UserRole.NONE
                    && UserRole.highestOf(Set.of(member.name())).includes(lower)) {
                found.add(lower.label());
            }
        }
        for (String group : member.memberships().keySet()) {
            if (!onlyInherited || member.has(RoleDefinition.Attribute.INHERIT) || UserRole.isBuiltIn(group)) {
                collect(roles.definitionOrNone(group), found, onlyInherited);
            }
        }
    }

    public Roles roles() {
        return roles;
    }

    /** What {@code current_user} gives. */
    public String user() {
        return user;
    }

    /** The role that owns what it creates. A login that is no role of its own acts as its built-in one. */
    public RoleDefinition role() {
        return role;
    }

    /** The highest built-in role whose privileges it has. */
    public UserRole builtIn() {
        return builtIn;
    }

    public boolean isAdmin() {
        return builtIn == UserRole.ADMIN;
    }

    public Login asLogin() {
        return new Login(user, builtIn);
    }

    public boolean inherits(String other) {
        return isAdmin() || holds(other);
    }

    /** Whether what is given to a grantee is given to this role. */
    public boolean holds(String grantee) {
        return grantee.equals(Grant.PUBLIC) || inherited.contains(grantee);
    }

    public boolean mayBecome(String other) {
        return isAdmin() || belongsTo(other);
    }

    /** By its memberships alone, whether or not it is an admin. */
    public boolean belongsTo(String other) {
        return reachable.contains(other);
    }

    public boolean hasAdminOption(String other) {
        return isAdmin()
                || reachable.stream()
                        .anyMatch(member ->
                                roles.definitionOrNone(member).memberships().getOrDefault(other, false));
    }

    public Protection protection(Securable object) {
        return roles.permissions().of(object);
    }

    public boolean owns(Securable object) {
        return isAdmin() || holds(protection(object).owner());
    }

    /**
     * The role {@code read-write} changes any definition but those through which it could pass a policy: a table with row
     * security, and the functions and types that such a table or its policies may use.
     */
    public boolean mayAlter(Securable object) {
        boolean open = switch (object.kind()) {
            case TABLE -> !hasRowSecurity(object);
            case SCHEMA, SEQUENCE, ATTACHED_DATABASE, ATTACHED_TABLE -> true;
            case DATABASE, FUNCTION, TYPE -> false;
        };
        return owns(object) || (open && builtIn == UserRole.READ_WRITE);
    }

    /** With {@link Grant#WHOLE}, the privilege must be on the whole object. */
    public boolean has(Securable object, Privilege privilege, int column) {
        return isBuiltIn(object, privilege)
                || isGranted(
                        object,
                        grant -> grant.privilege() == privilege
                                && (grant.column() == Grant.WHOLE || grant.column() == column))
                || isImplied(object, privilege);
    }

    public boolean has(Securable object, Privilege privilege) {
        return has(object, privilege, Grant.WHOLE);
    }

    public boolean hasOnAnyColumn(Securable object, Privilege privilege) {
        return has(object, privilege) || isGranted(object, grant -> grant.privilege() == privilege);
    }

    /** Whether it owns an object or holds any privilege on it, and so may be shown it. */
    public boolean knows(Securable object) {
        return builtIn != UserRole.NONE
                || owns(object)
                || isGranted(object, grant -> true)
                || isImplied(object, Privilege.SELECT);
    }

    public boolean knows(Securable relation, int column) {
        return builtIn != UserRole.NONE
                || owns(relation)
                || isGranted(relation, grant -> grant.column() == Grant.WHOLE || grant.column() == column)
                || isImplied(relation, Privilege.SELECT);
    }

    public boolean isGranted(Securable object, Predicate<Grant> wanted) {
        for (Grant grant : protection(object).grants()) {
            if (wanted.test(grant) && holds(grant.grantee())) {
                return true;
            }
        }
        return false;
    }

    /** Whether its built-in role gives a privilege, whatever is granted. */
    public boolean isBuiltIn(Securable object, Privilege privilege) {
        return switch (privilege) {
            case SELECT, CONNECT -> builtIn.includes(UserRole.READ_ONLY);
            case USAGE ->
                builtIn.includes(object.kind() == Securable.Kind.SEQUENCE ? UserRole.READ_WRITE : UserRole.READ_ONLY);
            case INSERT, UPDATE, DELETE, CREATE, TEMPORARY -> builtIn.includes(UserRole.READ_WRITE);
            case TRUNCATE, REFERENCES -> isAdmin() || (builtIn == UserRole.READ_WRITE && !hasRowSecurity(object));
            case TRIGGER, EXECUTE -> isAdmin();
        };
    }

    /** {@code SELECT} on an attached database is the right to look into it and to read all its tables. */
    private boolean isImplied(Securable object, Privilege privilege) {
        return (object.kind() == Securable.Kind.ATTACHED_TABLE
                        && privilege == Privilege.SELECT
                        && has(object.attachedDatabase(), privilege))
                || (object.kind() == Securable.Kind.ATTACHED_DATABASE
                        && privilege == Privilege.USAGE
                        && has(object, Privilege.SELECT));
    }

    /** Those of a table's policies that hold for this role; empty if row security does not limit it. */
    public Optional<List<Policy>> policies(Securable table) {
        if (isAdmin() || role.has(RoleDefinition.Attribute.BYPASSRLS) || !hasRowSecurity(table)) {
            return Optional.empty();
        }
        Protection protection = protection(table);
        return owns(table) && !protection.has(Protection.Option.FORCE_ROW_SECURITY)
                ? Optional.empty()
                : Optional.of(protection.policies().stream()
                        .filter(policy -> policy.roles().stream().anyMatch(this::holds))
                        .toList());
    }

    public boolean seesWhole(Securable relation) {
        return has(relation, Privilege.SELECT) && policies(relation).isEmpty();
    }

    public boolean seesWhole(Set<Long> tableIds) {
        return isAdmin() || tableIds.stream().allMatch(id -> seesWhole(Securable.table(id)));
    }

    private boolean hasRowSecurity(Securable object) {
        Protection stored = roles.permissions().find(object).orElse(null);
        return stored != null && stored.has(Protection.Option.ROW_SECURITY);
    }

    /** Whether there is any table that it could load rows into, or make for them. */
    public boolean mayLoad() {
        return builtIn.includes(UserRole.READ_WRITE)
                || roles.permissions().protections().stream()
                        .flatMap(protection -> protection.grants().stream())
                        .anyMatch(grant -> holds(grant.grantee())
                                && (grant.privilege() == Privilege.INSERT || grant.privilege() == Privilege.CREATE));
    }
}
