package dev.asterism.engine.access;

import dev.asterism.planner.schema.Access;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.syntax.Names;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses, with {@code 42501}, what a role may not do in one catalog. */
public final class Guard implements Authority {
    private final Rights rights;
    private final Catalog catalog;
    private final boolean appliesPolicies;
    private final boolean onlyPlans;

    /** Without {@code appliesPolicies}, a statement that a policy would limit fails instead. */
    public Guard(Rights rights, Catalog catalog, boolean appliesPolicies) {
        this(rights, catalog, appliesPolicies, false);
    }

    private Guard(Rights rights, Catalog catalog, boolean appliesPolicies, boolean onlyPlans) {
        this.rights = rights;
        this.catalog = catalog;
        this.appliesPolicies = appliesPolicies;
        this.onlyPlans = onlyPlans;
    }

    /** For a plan that is shown and not run. The role {@code read-only} may see that of a write. */
    public Guard forExplain() {
        return new Guard(rights, catalog, appliesPolicies, true);
    }

    public Rights rights() {
        return rights;
    }

    public void require(Access access) {
        access.needs().forEach(this::require);
    }

    @Override
    public void require(Access.Need need) {
        Rights holder = rightsOf(need.view());
        Securable object = need.object();
        Privilege privilege = need.privilege();
        if (holder.has(object, privilege) || (onlyPlans && need.view() == OWN && holder.builtIn() != UserRole.NONE)) {
            return;
        }
        boolean onColumns = privilege.appliesToColumns()
                && holder.hasOnAnyColumn(object, privilege)
                && need.columns().stream().allMatch(column -> holder.has(object, privilege, column));
        if (!onColumns) {
            throw denied(object, need.name(), need.view(), privilege);
        }
    }

    /** On the whole object. */
    public void require(Securable object, String name, Privilege privilege) {
        require(new Access.Need(object, name, privilege, Set.of(Grant.WHOLE), OWN));
    }

    /** On some columns of a table; with none, on any. */
    public void require(TableDefinition table, Privilege privilege, Collection<Integer> columnIds) {
        require(new Access.Need(table.securable(), table.name(), privilege, Set.copyOf(columnIds), OWN));
    }

    @Override
    public void requireAny(Securable relation, String name, long view) {
        if (!rightsOf(view).knows(relation)) {
            throw denied(relation, name, view, null);
        }
    }

    /** A schema that does not exist needs nothing, so that the statement can say so. */
    public void requireUsage(String schema) {
        if (!SearchPath.isTemporary(schema) && catalog.findSchema(schema).isPresent()) {
            require(catalog.securable(schema), schema, Privilege.USAGE);
        }
    }

    public void requireCreate(String schema) {
        if (SearchPath.isTemporary(schema)) {
            requireOfDatabase(Privilege.TEMPORARY);
        } else if (catalog.findSchema(schema).isPresent()) {
            require(catalog.securable(schema), schema, Privilege.CREATE);
        }
    }

    public void requireOfDatabase(Privilege privilege) {
        require(Securable.DATABASE, Names.CATALOG, privilege);
    }

    /** For a change of an object's definition. */
    public void requireAlter(Securable object, String name) {
        if (!rights.mayAlter(object)) {
            throw notOwner(object, name);
        }
    }

    public void requireAlter(Identified object) {
        requireAlter(object.securable(), object.name());
    }

    /** The owner of a schema may drop what it holds. */
    public void requireDrop(Identified object) {
        if (!rights.owns(catalog.securable(object.schema()))) {
            requireAlter(object);
        }
    }

    /** For a change of who may do what with an object. */
    public void requireOwner(Securable object, String name) {
        if (!rights.owns(object)) {
            throw notOwner(object, name);
        }
    }

    @Override
    public Optional<List<Policy>> policies(long table, long view) {
        Optional<List<Policy>> policies = rightsOf(view).policies(Securable.table(table));
        if (policies.isPresent() && !appliesPolicies) {
            throw new AsterismException(
                    SqlState.NOT_ALLOWED,
                    "row_security is off, and a policy of table \"%s\" would limit the statement"
                            .formatted(catalog.table(table).name()));
        }
        return policies;
    }

    @Override
    public boolean seesWhole(Securable relation) {
        return rights.seesWhole(relation);
    }

    @Override
    public boolean owns(Securable relation) {
        return rights.owns(relation);
    }

    private Rights rightsOf(long view) {
        return view == OWN ? rights : rights.roles().ownerOf(Securable.table(view));
    }

    private AsterismException denied(Securable object, String name, long view, @Nullable Privilege privilege) {
        String lack = privilege == null ? "has no privilege on it" : "lacks " + privilege;
        Identified through = view == OWN ? null : catalog.find(view).orElse(null);
        return new AsterismException(
                        SqlState.NOT_ALLOWED, "permission denied for %s \"%s\"".formatted(label(object), name))
                .withHint((through == null ? who() : "the owner of " + through.describe()) + " " + lack);
    }

    private AsterismException notOwner(Securable object, String name) {
        return new AsterismException(SqlState.NOT_ALLOWED, "must be owner of %s \"%s\"".formatted(label(object), name))
                .withHint(who() + " does not own it");
    }

    private String label(Securable object) {
        return catalog.find(object.id()).orElse(null) instanceof ViewDefinition
                ? "view"
                : object.kind().label();
    }

    private String who() {
        return (rights.builtIn() == UserRole.NONE
                        ? ""
                        : "the " + rights.builtIn().label() + " ") + "user \"" + rights.user() + "\"";
    }
}
