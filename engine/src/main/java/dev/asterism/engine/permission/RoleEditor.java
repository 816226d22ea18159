package dev.asterism.engine.permission;

import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.Roles;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.statement.AccessStatement;
import dev.asterism.planner.statement.RoleName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.type.DataType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes, changes and drops roles, and their memberships. */
public record RoleEditor(Editing editing) {
    private static final int LONGEST_NAME = 63;

    public void define(AccessStatement.DefineRole statement) {
        Map<AccessStatement.RoleFlag, Boolean> flags = statement.flags();
        RoleDefinition role;
        if (statement.create()) {
            requireCreateRole();
            role = RoleDefinition.named(unused(statement.role()));
        } else {
            role = editing.roles().definition(editing.role(statement.role()));
            boolean onlyPassword =
                    flags.isEmpty() && statement.connectionLimit() == null && statement.validUntil() == null;
            if (!onlyPassword || !isSelf(role.name())) {
                requireManages(role.name());
            }
            if (onlyPassword) {
                Optional.ofNullable(statement.password())
                        .ifPresent(given -> logins().setPassword(editing.role(statement.role()), given));
                return;
            }
            requireNotBuiltIn(role.name());
        }
        for (Map.Entry<AccessStatement.RoleFlag, Boolean> flag : flags.entrySet()) {
            role = flagged(role, flag.getKey(), flag.getValue());
        }
        store(limited(role, statement));
        if (statement.password() != null) {
            logins().setPassword(role.name(), statement.password());
        }
        statement.memberships().forEach(this::grant);
    }

    private RoleDefinition flagged(RoleDefinition role, AccessStatement.RoleFlag flag, boolean on) {
        if (on && (flag == AccessStatement.RoleFlag.SUPERUSER || flag == AccessStatement.RoleFlag.BYPASSRLS)) {
            editing.rights.asLogin().require(UserRole.ADMIN, flag.name());
        }
        return switch (flag) {
            case SUPERUSER -> role.withMembership(Protection.ADMIN, on ? false : null);
            case LOGIN -> role.with(RoleDefinition.Attribute.LOGIN, on);
            case INHERIT -> role.with(RoleDefinition.Attribute.INHERIT, on);
            case CREATEROLE -> role.with(RoleDefinition.Attribute.CREATEROLE, on);
            case BYPASSRLS -> role.with(RoleDefinition.Attribute.BYPASSRLS, on);
            // There is nothing that these could allow.
            case CREATEDB, REPLICATION -> role;
        };
    }

    private RoleDefinition limited(RoleDefinition role, AccessStatement.DefineRole statement) {
        int connections = Objects.requireNonNullElse(statement.connectionLimit(), role.connectionLimit());
        if (connections < -1) {
            throw new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "a connection limit must be -1 or more");
        }
        String until = statement.validUntil();
        return role.withLoginLimits(connections, until == null ? role.validUntil() : moment(until));
    }

    private @Nullable Instant moment(String text) {
        if (text.strip().matches("(?i)[-+]?infinity")) {
            return text.contains("-") ? Instant.EPOCH : null;
        }
        Expression cast =
                new Expression.Cast(new Expression.Literal(text, DataType.VARCHAR), DataType.TIMESTAMP_TZ, false);
        return ((Instant) Objects.requireNonNull(Evaluators.constant(cast, editing.execution.evaluation())))
                .truncatedTo(ChronoUnit.MILLIS);
    }

    public void rename(AccessStatement.RenameRole statement) {
        String name = removable(statement.role());
        String newName = unused(statement.newName());
        editing.store(editing.roles().definition(name));
        editing.change(permissions -> permissions.renamingRole(name, newName));
        logins().rename(name, newName);
    }

    /** A role may choose its own settings, but not its limits. */
    public void set(AccessStatement.SetForRole statement) {
        RoleDefinition role = editing.roles().definition(editing.role(statement.role()));
        Statement.SetOption option = statement.setting();
        String value = option.value();
        List<Setting<?>> settings = option.name().equals("all") && value == null
                ? role.settings().keySet().stream()
                        .<Setting<?>>map(Setting::named)
                        .toList()
                : List.of(Setting.named(option.name()));
        boolean own = role.name().equals(editing.rights.role().name()) && !UserRole.isBuiltIn(role.name());
        if (!own || settings.stream().anyMatch(Setting::isLimit)) {
            requireManages(role.name());
        }
        requireNotBuiltIn(role.name());
        for (Setting<?> setting : settings) {
            if (setting.isLimit()) {
                editing.rights.asLogin().require(UserRole.ADMIN, "a role's " + setting.name());
            }
            role = role.withSetting(
                    setting.name(),
                    value == null
                            ? null
                            : editing.execution.settings().with(setting, value).text(setting));
        }
        Settings.requireFew(role.settings().size());
        editing.store(role);
    }

    public void drop(AccessStatement.DropRoles statement) {
        requireCreateRole();
        for (RoleName written : statement.roles()) {
            if (statement.ifExists()
                    && written.kind() == RoleName.Kind.BY_NAME
                    && !editing.roles().exists(written.name())) {
                continue;
            }
            String name = removable(written);
            boolean hasDefaults = !editing.roles().definition(name).defaults().isEmpty();
            editing.permissions().roles().forEach(member -> editing.store(member.withMembership(name, null)));
            editing.change(permissions -> permissions.edited(List.of(name), List.of(), List.of(), List.of()));
            if (hasDefaults || editing.permissions().namedRoles().contains(name)) {
                throw new AsterismException(
                                SqlState.DEPENDENT_OBJECTS_EXIST,
                                "cannot drop role \"%s\" because it owns objects, or grants or policies name it"
                                        .formatted(name))
                        .withHint("use REASSIGN OWNED and DROP OWNED first");
            }
            logins().remove(name);
        }
    }

    public void grant(AccessStatement.GrantRoles statement) {
        for (RoleName written : statement.roles()) {
            String group = editing.role(written);
            if (editing.roles().rightsOf(group).belongsTo(Protection.ADMIN) || !editing.rights.hasAdminOption(group)) {
                requireManages(group);
            }
            for (RoleName member : statement.members()) {
                RoleDefinition role = editing.roles().definition(editing.role(member));
                requireNotBuiltIn(role.name());
                if (UserRole.isBuiltIn(group)) {
                    // The users file keeps only a user's highest built-in role, so this could change another
                    // membership.
                    editing.rights.asLogin().require(UserRole.ADMIN, "a change of a built-in role");
                }
                store(role.withMembership(group, membership(role, group, statement)));
            }
        }
    }

    /** Whether the member may admit others from now on; null if it is no member. */
    private @Nullable Boolean membership(RoleDefinition member, String group, AccessStatement.GrantRoles statement) {
        Boolean admitsOthers = member.memberships().get(group);
        if (statement.revoke()) {
            if (admitsOthers == null) {
                editing.execution.note("role \"%s\" is not a member of role \"%s\"".formatted(member.name(), group));
            }
            return (admitsOthers != null && statement.adminOption()) ? false : null;
        }
        if (editing.roles().rightsOf(group).belongsTo(member.name())) {
            throw new AsterismException(
                    SqlState.INVALID_GRANT, "role \"%s\" is a member of role \"%s\"".formatted(group, member.name()));
        }
        return statement.adminOption() || Objects.equals(admitsOthers, true);
    }

    private void store(RoleDefinition role) {
        UserRole before = UserRole.highestOf(
                editing.roles().exists(role.name())
                        ? editing.roles().definition(role.name()).memberships().keySet()
                        : Set.of());
        editing.store(role);
        UserRole after = UserRole.highestOf(role.memberships().keySet());
        if (after != before) {
            logins().setBuiltIn(role.name(), after);
        }
    }

    private LoginEditor logins() {
        return new LoginEditor(editing);
    }

    private String unused(RoleName written) {
        String name = written.name();
        if (written.kind() != RoleName.Kind.BY_NAME || name.equals(UserRole.NONE.label()) || name.startsWith("pg_")) {
            throw new AsterismException(SqlState.RESERVED_NAME, "role name \"%s\" is reserved".formatted(name));
        }
        if (name.length() > LONGEST_NAME || name.codePoints().anyMatch(Character::isISOControl)) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a role's name has at most %d characters, and no control characters".formatted(LONGEST_NAME));
        }
        if (editing.roles().exists(name)) {
            throw new AsterismException(SqlState.DUPLICATE_OBJECT, "role \"%s\" already exists".formatted(name));
        }
        return name;
    }

    private String removable(RoleName written) {
        String name = editing.role(written);
        requireManages(name);
        requireNotBuiltIn(name);
        if (editing.execution.session().roles().uses(name)) {
            throw new AsterismException(
                    SqlState.OBJECT_IN_USE, "role \"%s\" is in use by this session".formatted(name));
        }
        return name;
    }

    /** Whether it is the user who logged in, acting as itself. */
    private boolean isSelf(String role) {
        return role.equals(editing.rights.user())
                && role.equals(editing.execution.acting().session().user());
    }

    private void requireCreateRole() {
        if (!editing.rights.isAdmin() && !editing.rights.role().has(RoleDefinition.Attribute.CREATEROLE)) {
            throw Editing.denied("permission denied to manage roles, which takes the role admin or CREATEROLE");
        }
    }

    /** {@code CREATEROLE} does not reach a role through which it could read everything. */
    private void requireManages(String name) {
        requireCreateRole();
        Roles roles = editing.rights.roles();
        for (Rights managed : List.of(roles.rightsOf(name), editing.roles().rightsOf(name))) {
            boolean mighty = managed.roles()
                    .all()
                    .filter(role -> managed.belongsTo(role.name()))
                    .anyMatch(role -> UserRole.isBuiltIn(role.name()) || role.has(RoleDefinition.Attribute.BYPASSRLS));
            if (mighty) {
                editing.rights.asLogin().require(UserRole.ADMIN, "managing role \"%s\"".formatted(name));
            }
        }
    }

    private static void requireNotBuiltIn(String name) {
        if (UserRole.isBuiltIn(name)) {
            throw new AsterismException(
                    SqlState.RESERVED_NAME, "role \"%s\" is built in, and cannot be changed".formatted(name));
        }
    }
}
