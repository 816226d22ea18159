package dev.asterism.engine.permission;

import dev.asterism.engine.access.Guard;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.engine.execution.Securables;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.Permissions;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Has the permissions follow whatever a statement did to the definitions. It compares the catalogs before and after, so that it
 * holds for every statement and kind of object: what is new needs {@code CREATE} and gets an owner, and no policy loses its meaning.
 */
public final class Upkeep {
    private final Catalog before;
    private final Catalog after;
    private final Guard guard;
    private final Intent intent;
    private Permissions permissions;

    /** What a statement allows beyond what it names. */
    public enum Intent {
        PLAIN,
        /** It drops what depends on what it drops. */
        CASCADES,
        /** It gives an object a whole new definition. */
        REPLACES
    }

    private Upkeep(Catalog before, Catalog after, Guard guard, Intent intent) {
        this.before = before;
        this.after = after;
        this.guard = guard;
        this.intent = intent;
        this.permissions = after.permissions();
    }

    /** Runs a statement, and then has the permissions follow it. */
    public static <T> T after(Execution execution, Intent intent, Function<Execution, T> statement) {
        Catalog before = execution.catalog();
        Guard guard = execution.guard();
        T result = statement.apply(execution);
        Catalog now;
        try (Snapshot changed = execution.transaction().snapshot()) {
            now = changed.catalog();
        }
        if (!now.equals(before)) {
            follow(execution, before, guard, intent);
            PolicyTexts.follow(execution, before.definedSince(now));
        }
        return result;
    }

    private static void follow(Execution execution, Catalog before, Guard guard, Intent intent) {
        execution.changeCatalog(after -> {
            Catalog followed = after.withPermissions(new Upkeep(before, after, guard, intent).followed())
                    .withoutStalePermissions();
            return followed.permissions().equals(before.permissions())
                    ? followed
                    : followed.withPermissions(execution
                            .session()
                            .roles()
                            .roles(followed.permissions())
                            .withUsersStored(followed.permissions()));
        });
    }

    private Permissions followed() {
        after.schemas().stream()
                .filter(schema -> before.findSchema(schema).isEmpty())
                .forEach(this::adoptSchema);
        for (Identified object : after.definedSince(before)) {
            before.find(object.id()).ifPresentOrElse(old -> followChange(old, object), () -> adopt(object));
            requireNewTypes(object);
        }
        List<Identified> changed = before.definedSince(after);
        for (Identified old : changed) {
            if (after.find(old.id()).isEmpty()
                    && guard.rights().protection(old.securable()).has(Protection.Option.ROW_SECURITY)) {
                guard.requireDrop(old);
            }
        }
        if (!changed.isEmpty()) {
            permissions.protections().forEach(this::followPolicies);
        }
        return permissions;
    }

    private void requireNewTypes(Identified object) {
        List<Long> known = before.find(object.id()).map(Identified::uses).orElse(List.of());
        object.uses().stream()
                .filter(id -> !known.contains(id))
                .flatMap(id -> before.findObject(id).stream())
                .filter(used -> used.securable().kind() == Securable.Kind.TYPE)
                .forEach(type -> guard.require(type.securable(), type.name(), Privilege.USAGE));
    }

    private void adoptSchema(String schema) {
        Securable object = after.securable(schema);
        if (object.kind() == Securable.Kind.SCHEMA && !SearchPath.isTemporary(schema)) {
            guard.requireOfDatabase(Privilege.CREATE);
            boolean renamed = after.all()
                    .anyMatch(held -> Names.same(held.schema(), schema)
                            && before.find(held.id()).isPresent());
            if (!renamed && permissions.find(object).isEmpty()) {
                permissions = permissions.with(
                        initial(object, guard.rights().role(), RoleDefinition.DefaultScope.ANY_SCHEMA));
            }
        }
    }

    private void adopt(Identified object) {
        guard.requireCreate(object.schema());
        // A part, such as the sequence of a new column, belongs to the owner of its whole.
        Optional<Identified> holder = Optional.ofNullable(object instanceof NamedObject part ? part.partOf() : null)
                .flatMap(whole -> before.find(whole.id()));
        holder.ifPresent(guard::requireAlter);
        RoleDefinition owner = holder.map(whole -> guard.rights()
                        .roles()
                        .rightsOf(permissions.of(whole.securable()).owner())
                        .role())
                .orElse(guard.rights().role());
        if (permissions.find(object.securable()).isEmpty()) {
            permissions = permissions.with(initial(object.securable(), owner, Catalog.fold(object.schema())));
        }
    }

    /** The protection of a new object, by its owner's default privileges. */
    static Protection initial(Securable object, RoleDefinition owner, String schema) {
        Securable.Kind kind = object.kind();
        Map<RoleDefinition.DefaultScope, List<Grant>> defaults = owner.defaults();
        return new Protection(object, owner.name(), List.of(), Set.of(), List.of())
                .withGrants(Stream.concat(
                        defaults
                                .getOrDefault(
                                        new RoleDefinition.DefaultScope(RoleDefinition.DefaultScope.ANY_SCHEMA, kind),
                                        Protection.initialGrants(kind, owner.name()))
                                .stream(),
                        defaults.getOrDefault(new RoleDefinition.DefaultScope(schema, kind), List.of()).stream()));
    }

    private void followChange(Identified old, Identified object) {
        if (!Names.same(old.schema(), object.schema())) {
            guard.requireCreate(object.schema());
        }
        Protection protection = permissions.of(object.securable());
        if (old instanceof ViewDefinition from && object instanceof ViewDefinition to && intent == Intent.REPLACES) {
            protection =
                    protection.withGrants(protection.grants().stream().flatMap(grant -> onSameColumn(grant, from, to)));
        }
        permissions = permissions.with(protection);
        if (old instanceof NamedObject from
                && object instanceof NamedObject to
                && to.partOf() != null
                && !to.partOf().equals(from.partOf())) {
            before.find(to.partOf().id()).ifPresent(guard::requireAlter);
        }
    }

    /** A view's columns are numbered anew when it is replaced, so their grants go by name. */
    private static Stream<Grant> onSameColumn(Grant grant, ViewDefinition from, ViewDefinition to) {
        if (grant.column() == Grant.WHOLE) {
            return Stream.of(grant);
        }
        return column(from, grant.column()).stream()
                .flatMap(old -> to.columns().stream().filter(column -> Names.same(column.name(), old.name())))
                .map(column -> grant.onColumn(column.id()));
    }

    private void followPolicies(Protection protection) {
        for (Policy policy : protection.policies()) {
            Optional<TableDefinition> table =
                    after.findTable(protection.object().id());
            Optional<Identified> lost =
                    policy.conditions().flatMap(this::lostBy).findFirst();
            if (table.isEmpty() || lost.isEmpty()) {
                continue;
            }
            if (intent != Intent.CASCADES || !guard.rights().owns(protection.object())) {
                throw new AsterismException(
                        SqlState.DEPENDENT_OBJECTS_EXIST,
                        "cannot drop or change %s because policy \"%s\" of table \"%s\" depends on it; drop that first"
                                .formatted(
                                        lost.get().describe(),
                                        policy.name(),
                                        table.get().name()));
            }
            Protection now = permissions.of(protection.object());
            permissions =
                    permissions.with(now.withPolicies(now.policies().stream().filter(other -> !other.equals(policy))));
        }
    }

    /** What a condition relies on, and no longer finds as it was. */
    private Stream<Identified> lostBy(Policy.Condition condition) {
        Stream<Identified> relations = condition.sources().stream()
                .flatMap(source -> before
                        .find(source.id())
                        .filter(old -> after.find(source.id())
                                .filter(now -> source.used().stream().allMatch(id -> keepsColumn(old, now, id)))
                                .isEmpty())
                        .stream());
        Stream<Identified> objects = condition.uses().stream()
                .flatMap(id -> before.find(id).stream())
                .filter(old -> after.find(old.id())
                        .filter(now ->
                                now.name().equals(old.name()) && now.schema().equals(old.schema()))
                        .isEmpty());
        return Stream.concat(relations, objects);
    }

    /** An enum may gain labels under a condition, but not rename one. */
    private boolean keepsColumn(Identified old, Identified now, int id) {
        // A new name is harmless, unless it shows that a replaced view has another column in that place.
        Function<ColumnDefinition, List<Object>> outline =
                column -> List.of(column.type(), intent == Intent.REPLACES ? Catalog.fold(column.name()) : "");
        Optional<DataType> present = column(now, id).map(column -> ArrayType.elementOf(column.type()));
        if (present.orElse(null) instanceof EnumType longer
                && intent != Intent.REPLACES
                && column(old, id)
                                .map(column -> ArrayType.elementOf(column.type()))
                                .orElse(null)
                        instanceof EnumType earlier) {
            return earlier.id() == longer.id() && longer.labels().containsAll(earlier.labels());
        }
        return column(old, id).map(outline).equals(column(now, id).map(outline));
    }

    private static Optional<ColumnDefinition> column(Identified relation, int id) {
        return Securables.Found.of(relation).columns().stream()
                .filter(column -> column.id() == id)
                .findFirst();
    }

    /**
     * Comes once a view or a star has been given a text. A new one gets its owner at once, since the statement may go on to read it. Whoever replaces another's comes to own it, or the role
     * {@code read-write} could have a text of its own run with that owner's rights.
     *
     * @param invoker whether a view reads with the rights of its reader
     */
    public static void written(Execution execution, Identified object, boolean invoker) {
        Rights rights = execution.guard().rights();
        boolean isNew = execution.catalog().find(object.id()).isEmpty();
        boolean takesOver = !isNew && !rights.owns(object.securable());
        execution.changeCatalog(catalog -> {
            Protection protection = (isNew
                            ? initial(object.securable(), rights.role(), Catalog.fold(object.schema()))
                            : catalog.permissions().of(object.securable()))
                    .with(Protection.Option.SECURITY_INVOKER, invoker);
            return catalog.withPermissions(catalog.permissions()
                    .with(takesOver ? protection.withOwner(rights.role().name()) : protection));
        });
    }
}
