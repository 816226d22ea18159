package dev.asterism.engine.permission;

import dev.asterism.engine.access.Guard;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.definition.Cascade;
import dev.asterism.engine.definition.Dependencies;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.execution.Securables;
import dev.asterism.planner.statement.AccessStatement;
import dev.asterism.planner.statement.RoleName;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.privilege.Securable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Gives objects to other owners, and takes away all that a role has. */
public record OwnerEditor(Editing editing) {
    public void change(AccessStatement.ChangeOwner statement) {
        Securables securables = editing.execution.securables();
        if (statement.ifExists()
                && securables.find(statement.kind(), statement.name()).isEmpty()) {
            return;
        }
        change(securables.get(statement.kind(), statement.name()), statement.owner());
    }

    public void change(Securables.Found found, RoleName owner) {
        Securable object = found.object();
        if (object.kind() == Securable.Kind.ATTACHED_TABLE || object.kind() == Securable.Kind.ATTACHED_DATABASE) {
            throw AsterismException.unsupported("another owner for what is attached");
        }
        editing.guard.requireOwner(object, found.name());
        String heir = editing.role(owner);
        if (heir.equals(editing.permissions().of(object).owner())) {
            return;
        }
        editing.ownRole(owner);
        if (!editing.rights.isAdmin()) {
            // Nobody comes to own what they could not have made.
            Catalog catalog = editing.execution.catalog();
            catalog.find(object.id())
                    .ifPresentOrElse(
                            held -> new Guard(editing.rights.roles().rightsOf(heir), catalog, true)
                                    .requireCreate(held.schema()),
                            () -> editing.guard.requireOfDatabase(Privilege.CREATE));
        }
        give(object, heir);
    }

    /** What is dropped with an object, such as a column's sequence, changes hands with it. */
    private void give(Securable object, String heir) {
        editing.store(editing.permissions().of(object).withOwner(heir));
        editing.execution.catalog().partsOf(object.id()).forEach(part -> give(part.securable(), heir));
    }

    public void createSchema(AccessStatement.CreateSchemaFor statement, Consumer<Statement.CreateSchema> create) {
        String owner = editing.ownRole(statement.owner());
        String name = Objects.requireNonNullElse(statement.name(), owner);
        create.accept(new Statement.CreateSchema(name, statement.ifNotExists()));
        Catalog before = editing.execution.catalog();
        if (before.findSchema(name).isEmpty()) {
            editing.store(Upkeep.initial(
                    before.securable(name), editing.roles().definition(owner), RoleDefinition.DefaultScope.ANY_SCHEMA));
        }
    }

    public void reassign(AccessStatement.ReassignOwned statement) {
        Set<String> owners = ownRoles(statement.roles());
        String heir = editing.role(statement.heir());
        ownRoles(List.of(statement.heir()), true);
        editing.permissions().protections().stream()
                .filter(protection -> owners.contains(protection.owner()))
                .forEach(protection -> editing.store(protection.withOwner(heir)));
    }

    public void dropOwned(AccessStatement.DropOwned statement) {
        Set<String> roles = ownRoles(statement.roles());
        Catalog catalog = editing.execution.catalog();
        Predicate<Securable> owned =
                object -> roles.contains(catalog.permissions().of(object).owner());
        List<String> schemas = catalog.schemas().stream()
                .filter(schema -> owned.test(catalog.securable(schema)))
                .toList();
        List<Identified> objects = catalog.all()
                .filter(object -> owned.test(object.securable())
                        || (statement.cascade()
                                && schemas.stream().anyMatch(schema -> Names.same(schema, object.schema()))))
                .toList();
        editing.execution.changeCatalog(before -> {
            Catalog rest = Dependencies.drop(before, objects, Cascade.of(statement.cascade(), editing.execution));
            for (String schema : schemas) {
                rest = rest.withoutSchema(schema);
            }
            return rest;
        });
        editing.permissions().protections().forEach(protection -> editing.store(without(protection, roles)));
        for (RoleDefinition role : editing.permissions().roles()) {
            RoleDefinition rest = role;
            for (Map.Entry<RoleDefinition.DefaultScope, List<Grant>> each :
                    role.defaults().entrySet()) {
                List<Grant> kept = each.getValue().stream()
                        .filter(grant -> !roles.contains(grant.grantee()))
                        .toList();
                boolean gone = roles.contains(role.name())
                        || (kept.isEmpty()
                                && !each.getValue().isEmpty()
                                && !each.getKey().schema().isEmpty());
                rest = rest.withDefaults(each.getKey(), gone ? null : kept);
            }
            editing.store(rest);
        }
    }

    /** A role cannot shed a policy by itself, since a restrictive one would then no longer hold for it. */
    private Protection without(Protection protection, Set<String> roles) {
        List<Grant> grants = protection.grants().stream()
                .filter(grant -> !roles.contains(grant.grantee()) && !roles.contains(grant.grantor()))
                .toList();
        Protection rest = grants.size() == protection.grants().size()
                ? protection
                : protection.withGrants(GrantEditor.supported(protection.owner(), grants, editing.roles()).stream());
        return editing.rights.owns(protection.object())
                ? rest.withPolicies(protection.policies().stream()
                        .map(policy -> policy.withRoles(policy.roles().stream()
                                .filter(role -> !roles.contains(role))
                                .toList()))
                        .filter(policy -> !policy.roles().isEmpty()))
                : rest;
    }

    private Set<String> ownRoles(List<RoleName> names) {
        return ownRoles(names, false);
    }

    private Set<String> ownRoles(List<RoleName> names, boolean mayBeBuiltIn) {
        Set<String> roles = new HashSet<>();
        for (RoleName name : names) {
            String role = editing.role(name);
            if (!editing.rights.inherits(role)) {
                throw Editing.denied("permission denied for the objects of role \"%s\"".formatted(role));
            }
            if (UserRole.isBuiltIn(role) && !mayBeBuiltIn) {
                throw new AsterismException(
                        SqlState.DEPENDENT_OBJECTS_EXIST,
                        "role \"%s\" is built in, and keeps what it has".formatted(role));
            }
            roles.add(role);
        }
        return roles;
    }
}
