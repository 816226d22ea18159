package dev.asterism.engine.permission;

import dev.asterism.engine.access.Guard;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.Roles;
import dev.asterism.engine.execution.Execution;
import dev.asterism.planner.statement.RoleName;
import dev.asterism.storage.catalog.Permissions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** One statement's change of the permissions. Each step sees what those before it did. */
public final class Editing {
    final Execution execution;
    final Guard guard;
    final Rights rights;
    private Permissions permissions;

    private Editing(Execution execution) {
        this.execution = execution;
        this.guard = execution.guard();
        this.rights = guard.rights();
        this.permissions = execution.catalog().withoutStalePermissions().permissions();
    }

    /** Does the work, and stores its outcome in the execution's transaction. */
    public static void run(Execution execution, Consumer<Editing> work) {
        Editing editing = new Editing(execution);
        work.accept(editing);
        execution.changeCatalog(catalog -> catalog.withPermissions(editing.permissions));
    }

    Permissions permissions() {
        return permissions;
    }

    Roles roles() {
        return execution.session().roles().roles(permissions);
    }

    void change(UnaryOperator<Permissions> change) {
        permissions = change.apply(permissions);
    }

    void store(Protection protection) {
        permissions = permissions.with(protection);
    }

    void store(RoleDefinition role) {
        permissions = permissions.with(role);
    }

    /** The name of a role that exists. */
    String role(RoleName name) {
        return switch (name.kind()) {
            case BY_NAME, PUBLIC -> roles().definition(name.name()).name();
            case CURRENT_USER -> rights.role().name();
            case SESSION_USER -> execution.acting().session().role().name();
        };
    }

    /** The same, or {@link Grant#PUBLIC}. */
    String grantee(RoleName name) {
        return name.kind() == RoleName.Kind.PUBLIC ? Grant.PUBLIC : role(name);
    }

    /** A role that the current one may act for. */
    String ownRole(RoleName name) {
        String role = role(name);
        if (!rights.mayBecome(role)) {
            throw denied("must be member of role \"%s\"".formatted(role));
        }
        return role;
    }

    static AsterismException denied(String message) {
        return new AsterismException(SqlState.NOT_ALLOWED, message);
    }
}
