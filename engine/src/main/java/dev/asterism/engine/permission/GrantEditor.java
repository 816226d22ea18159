package dev.asterism.engine.permission;

import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.Roles;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.execution.Securables;
import dev.asterism.planner.statement.AccessStatement;
import dev.asterism.planner.statement.ObjectName;
import dev.asterism.planner.statement.RoleName;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.privilege.Securable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grants and revokes privileges, on objects that exist and on those that a role will make. */
public record GrantEditor(Editing editing) {
    /** One privilege on a whole object or on one column. */
    private record Wanted(Privilege privilege, int column) {}

    public void apply(AccessStatement.GrantOn statement) {
        AccessStatement.Grants grants = statement.grants();
        List<String> grantees = grantees(grants);
        RoleName grantor = grants.grantor();
        if (grantor != null
                && !editing.role(grantor).equals(editing.rights.role().name())) {
            throw AsterismException.unsupported("a grantor other than the current role");
        }
        for (ObjectName name : statement.names()) {
            for (Securables.Found found : statement.inSchemas()
                    ? allIn(name.name().toString(), statement.kind())
                    : List.of(editing.execution.securables().get(statement.kind(), name))) {
                apply(found, grants, grantees);
            }
        }
    }

    private List<Securables.Found> allIn(String written, Securable.Kind kind) {
        Catalog catalog = editing.execution.catalog();
        String schema = catalog.findSchema(written)
                .orElseThrow(() -> editing.execution.names().path().missingSchema(written));
        editing.guard.requireUsage(schema);
        Optional<AttachmentDefinition> attachment = catalog.findAttachment(schema);
        if (attachment.isPresent() && kind == Securable.Kind.TABLE) {
            return editing.execution.attached().tableNames(attachment.get()).stream()
                    .map(table -> new Securables.Found(
                            Securable.attachedTable(Catalog.fold(schema), null, table), table, List.of()))
                    .toList();
        }
        return catalog.all()
                .filter(object -> Names.same(object.schema(), schema)
                        && object.securable().kind() == kind)
                .map(Securables.Found::of)
                .toList();
    }

    private void apply(Securables.Found found, AccessStatement.Grants statement, List<String> grantees) {
        Protection protection = editing.permissions().of(found.object());
        List<Grant> grants = protection.grants();
        List<Wanted> wanted = statement.privileges().stream()
                .flatMap(each -> wanted(found, each))
                .toList();
        int refused = 0;
        for (Wanted each : wanted) {
            String grantor = grantor(found, each);
            if (grantor == null) {
                refused++;
                continue;
            }
            for (String grantee : grantees) {
                Grant grant = new Grant(grantee, grantor, each.privilege(), each.column(), statement.grantOption());
                if (grant.grantable() && !statement.revoke()) {
                    requireNoCircle(protection.owner(), grants, grant);
                }
                grants = statement.revoke()
                        ? without(grants, grant)
                        : Grant.merged(Stream.concat(grants.stream(), Stream.of(grant)));
            }
        }
        if (refused > 0) {
            editing.execution.note("%s privileges were %s for \"%s\""
                    .formatted(
                            refused == wanted.size() ? "no" : "not all",
                            statement.revoke() ? "revoked" : "granted",
                            found.name()));
        }
        List<Grant> supported = supported(protection.owner(), grants, editing.roles());
        if (statement.revoke()
                && !statement.cascade()
                && grants.stream()
                        .anyMatch(grant -> !supported.contains(grant)
                                && supported(protection.owner(), protection.grants(), editing.roles())
                                        .contains(grant))) {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "privileges on \"%s\" were passed on; add CASCADE to revoke those too".formatted(found.name()));
        }
        editing.store(protection.withGrants((statement.cascade() ? supported : grants).stream()));
    }

    /** The grantor must not owe its own option to the grantee. */
    private void requireNoCircle(String owner, List<Grant> grants, Grant grant) {
        Grant plain = grant.withGrantable(false);
        List<Grant> others = Stream.concat(
                        grants.stream().filter(held -> !held.grantee().equals(grant.grantee())), Stream.of(plain))
                .toList();
        if (!supported(owner, others, editing.roles()).contains(plain)) {
            throw new AsterismException(
                    SqlState.INVALID_GRANT, "grant options cannot be granted back to your own grantor");
        }
    }

    private static Stream<Wanted> wanted(Securables.Found found, AccessStatement.Privileges written) {
        Securable.Kind kind = found.object().kind();
        if (written.columns().isEmpty()) {
            return privileges(kind, written).stream().map(privilege -> new Wanted(privilege, Grant.WHOLE));
        }
        if (kind == Securable.Kind.ATTACHED_TABLE) {
            throw AsterismException.unsupported("a privilege on a column of an attached table")
                    .withHint("grant a view of it");
        }
        Privilege one = written.privilege();
        if (kind != Securable.Kind.TABLE || (one != null && !one.appliesToColumns())) {
            throw new AsterismException(
                    SqlState.INVALID_GRANT, "only SELECT, INSERT, UPDATE and REFERENCES on a table take columns");
        }
        return privileges(kind, written).stream()
                .filter(Privilege::appliesToColumns)
                .flatMap(privilege -> written.columns().stream()
                        .map(column -> new Wanted(
                                privilege,
                                Names.column(found.name(), found.columns(), column)
                                        .id())));
    }

    private static List<Privilege> privileges(Securable.Kind kind, AccessStatement.Privileges written) {
        Privilege privilege = kind == Securable.Kind.ATTACHED_DATABASE && written.privilege() == Privilege.CONNECT
                ? Privilege.USAGE
                : written.privilege();
        if (privilege != null && !kind.privileges().contains(privilege)) {
            throw new AsterismException(
                    SqlState.INVALID_GRANT, "invalid privilege type %s for %s".formatted(privilege, kind.label()));
        }
        return privilege == null ? kind.privileges() : List.of(privilege);
    }

    /** The owner, or a role with the grant option, for which the current role acts; null if there is none. */
    private @Nullable String grantor(Securables.Found found, Wanted wanted) {
        Rights rights = editing.rights;
        Protection protection = rights.protection(found.object());
        if (rights.owns(found.object())) {
            return protection.owner();
        }
        List<Privilege> any = found.object().kind().privileges().stream()
                .filter(privilege -> wanted.column() == Grant.WHOLE || privilege.appliesToColumns())
                .toList();
        if (any.stream().noneMatch(privilege -> rights.has(found.object(), privilege, wanted.column()))) {
            throw Editing.denied("permission denied for %s \"%s\""
                    .formatted(found.object().kind().label(), found.name()));
        }
        return protection.grants().stream()
                .filter(grant ->
                        allowsGranting(grant, wanted.privilege(), wanted.column()) && rights.holds(grant.grantee()))
                .map(Grant::grantee)
                .max(Comparator.comparing(rights.role().name()::equals))
                .orElse(null);
    }

    private static boolean allowsGranting(Grant held, Privilege privilege, int column) {
        return held.grantable()
                && held.privilege() == privilege
                && (held.column() == Grant.WHOLE || held.column() == column);
    }

    /** A privilege that is revoked from a table is revoked from its columns too. A grantable one stands for the option alone. */
    private static List<Grant> without(List<Grant> grants, Grant revoked) {
        List<Grant> rest = new ArrayList<>();
        for (Grant grant : grants) {
            if (!grant.isLike(revoked) && !grant.onColumn(Grant.WHOLE).isLike(revoked)) {
                rest.add(grant);
            } else if (revoked.grantable()) {
                rest.add(grant.withGrantable(false));
            }
        }
        return rest;
    }

    /** The grants that go back to the owner, through grant options. */
    static List<Grant> supported(String owner, List<Grant> grants, Roles roles) {
        Set<Grant> supported = new HashSet<>();
        int before;
        do {
            before = supported.size();
            for (Grant grant : grants) {
                Rights grantor = roles.rightsOf(grant.grantor());
                if (grantor.holds(owner)
                        || supported.stream()
                                .anyMatch(held -> allowsGranting(held, grant.privilege(), grant.column())
                                        && grantor.holds(held.grantee()))) {
                    supported.add(grant);
                }
            }
        } while (supported.size() > before);
        return grants.stream().filter(supported::contains).toList();
    }

    public void apply(AccessStatement.DefaultPrivileges statement) {
        Securable.Kind kind = statement.kind();
        if (kind == Securable.Kind.DATABASE
                || (kind == Securable.Kind.SCHEMA && !statement.schemas().isEmpty())
                || statement.grants().privileges().stream()
                        .anyMatch(each -> !each.columns().isEmpty())) {
            throw new AsterismException(
                    SqlState.INVALID_GRANT,
                    "there are no default privileges for columns, databases, or schemas within a schema");
        }
        List<String> owners = statement.owners().isEmpty()
                ? List.of(editing.rights.role().name())
                : statement.owners().stream().map(editing::ownRole).toList();
        List<String> schemas = statement.schemas().isEmpty()
                ? List.of(RoleDefinition.DefaultScope.ANY_SCHEMA)
                : statement.schemas().stream()
                        .map(editing.execution.names()::schema)
                        .map(Catalog::fold)
                        .toList();
        for (String owner : owners) {
            for (String schema : schemas) {
                changeDefaults(
                        editing.roles().definition(owner),
                        new RoleDefinition.DefaultScope(schema, kind),
                        statement.grants());
            }
        }
    }

    private void changeDefaults(
            RoleDefinition owner, RoleDefinition.DefaultScope scope, AccessStatement.Grants statement) {
        List<Grant> initial = scope.schema().equals(RoleDefinition.DefaultScope.ANY_SCHEMA)
                ? Protection.initialGrants(scope.kind(), owner.name())
                : List.of();
        List<Grant> grants = owner.defaults().getOrDefault(scope, initial);
        for (String grantee : grantees(statement)) {
            for (AccessStatement.Privileges written : statement.privileges()) {
                for (Privilege privilege : privileges(scope.kind(), written)) {
                    Grant grant = new Grant(grantee, owner.name(), privilege, Grant.WHOLE, statement.grantOption());
                    grants = statement.revoke()
                            ? without(grants, grant)
                            : Grant.merged(Stream.concat(grants.stream(), Stream.of(grant)));
                }
            }
        }
        editing.store(
                owner.withDefaults(scope, Set.copyOf(grants).equals(Set.copyOf(initial)) ? null : List.copyOf(grants)));
    }

    private List<String> grantees(AccessStatement.Grants statement) {
        List<String> grantees =
                statement.grantees().stream().map(editing::grantee).toList();
        if (statement.grantOption() && !statement.revoke() && grantees.contains(Grant.PUBLIC)) {
            throw new AsterismException(SqlState.INVALID_GRANT, "grant options can only be granted to roles");
        }
        return grantees;
    }
}
