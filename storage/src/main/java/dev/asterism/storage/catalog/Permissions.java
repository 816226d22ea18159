package dev.asterism.storage.catalog;

import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.privilege.Securable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The roles of a catalog, and the {@link Protection} of each of its objects, as one immutable value. */
public final class Permissions {
    public static final Permissions NONE = new Permissions(Map.of(), IdMap.empty(), Map.of());

    private final Map<String, RoleDefinition> roles;
    private final IdMap<Protection> byId;
    private final Map<Securable, Protection> byName;

    private Permissions(Map<String, RoleDefinition> roles, IdMap<Protection> byId, Map<Securable, Protection> byName) {
        this.roles = roles;
        this.byId = byId;
        this.byName = byName;
    }

    /** In the order of their names. */
    public Collection<RoleDefinition> roles() {
        return Collections.unmodifiableCollection(roles.values());
    }

    public Optional<RoleDefinition> findRole(String name) {
        return Optional.ofNullable(roles.get(name));
    }

    public Protection of(Securable object) {
        return find(object).orElseGet(() -> Protection.assumed(object));
    }

    /** Empty where the {@linkplain Protection#assumed assumed} protection holds. */
    public Optional<Protection> find(Securable object) {
        return Optional.ofNullable(object.id() == 0 ? byName.get(object) : byId.get(object.id()));
    }

    /** All but the assumed ones. */
    public List<Protection> protections() {
        return Stream.concat(byName.values().stream(), byId.values().stream()).toList();
    }

    /** Every role that owns something, or that a grant, a policy or another role names. */
    public Set<String> namedRoles() {
        return Stream.concat(
                        protections().stream().flatMap(Protection::roles),
                        roles.values().stream().flatMap(RoleDefinition::roles))
                .collect(Collectors.toSet());
    }

    /** Gives a schema's owner, grants and default privileges to its new name. */
    public Permissions renamingSchema(Securable from, Securable to) {
        Protection old = of(from);
        Permissions renamed = with(new Protection(to, old.owner(), old.grants(), old.options(), old.policies()));
        for (RoleDefinition role : roles()) {
            RoleDefinition changed = role;
            for (Securable.Kind kind : Securable.Kind.values()) {
                changed = changed.withDefaults(
                        new RoleDefinition.DefaultScope(to.name(), kind),
                        role.defaults().get(new RoleDefinition.DefaultScope(from.name(), kind)));
            }
            renamed = renamed.with(changed);
        }
        return renamed;
    }

    public Permissions with(RoleDefinition role) {
        return role.equals(roles.get(role.name())) ? this : edited(List.of(), List.of(role), List.of(), List.of());
    }

    public Permissions with(Protection protection) {
        if (protection.equals(of(protection.object()))) {
            return this;
        }
        return protection.equals(Protection.assumed(protection.object()))
                ? edited(List.of(), List.of(), List.of(protection.object()), List.of())
                : edited(List.of(), List.of(), List.of(), List.of(protection));
    }

    /** Many changes at once. Removals come first. */
    public Permissions edited(
            Collection<String> droppedRoles,
            Collection<RoleDefinition> changedRoles,
            Collection<Securable> unprotected,
            Collection<Protection> changedProtections) {
        if (Stream.of(droppedRoles, changedRoles, unprotected, changedProtections)
                .allMatch(Collection::isEmpty)) {
            return this;
        }
        Map<String, RoleDefinition> newRoles = roles;
        if (!droppedRoles.isEmpty() || !changedRoles.isEmpty()) {
            newRoles = new TreeMap<>(roles);
            droppedRoles.forEach(newRoles::remove);
            for (RoleDefinition role : changedRoles) {
                newRoles.put(role.name(), role);
            }
        }
        IdMap<Protection> ids = byId;
        Map<Securable, Protection> names = new LinkedHashMap<>(byName);
        for (Securable object : unprotected) {
            ids = ids.with(object.id(), null);
            names.remove(object);
        }
        for (Protection protection : changedProtections) {
            if (protection.object().id() == 0) {
                names.put(protection.object(), protection);
            } else {
                ids = ids.with(protection.object().id(), protection);
            }
        }
        return new Permissions(newRoles, ids, names);
    }

    public Permissions renamingRole(String from, String to) {
        UnaryOperator<String> newName = name -> name.equals(from) ? to : name;
        return edited(
                List.of(from),
                roles().stream().map(role -> role.renaming(newName)).toList(),
                List.of(),
                protections().stream()
                        .map(protection -> protection.renaming(newName))
                        .toList());
    }

    /** The names of the roles that only one of the two has, or that they define differently. */
    public List<String> rolesChangedSince(Permissions earlier) {
        return differences(roles, earlier.roles);
    }

    /** The objects that the two protect differently. */
    public List<Securable> protectionsChangedSince(Permissions earlier) {
        List<Securable> changed = new ArrayList<>(differences(byName, earlier.byName));
        for (long id : byId.differences(earlier.byId)) {
            changed.add(Objects.requireNonNullElse(byId.get(id), earlier.byId.get(id))
                    .object());
        }
        return changed;
    }

    private static <K, V> List<K> differences(Map<K, V> one, Map<K, V> other) {
        return one.equals(other)
                ? List.of()
                : Stream.concat(one.keySet().stream(), other.keySet().stream())
                        .distinct()
                        .filter(key -> !Objects.equals(one.get(key), other.get(key)))
                        .toList();
    }

    /**
     * These permissions, which are those of a transaction's catalog, with what others have committed since. An object that they
     * dropped keeps its protection. A view whose text differs keeps its owner and options, so that no text runs with another's rights.
     */
    public Permissions catchingUp(Permissions base, Catalog seen, Catalog latest) {
        Permissions now = latest.permissions();
        List<String> changedRoles = now.rolesChangedSince(base);
        List<Securable> changed =
                now.protectionsChangedSince(base).stream().filter(latest::holds).toList();
        return edited(
                changedRoles,
                changedRoles.stream()
                        .flatMap(name -> now.findRole(name).stream())
                        .toList(),
                changed,
                changed.stream()
                        .flatMap(object -> hasOtherText(object, seen, latest)
                                ? Stream.of(of(object)
                                        .withGrants(now
                                                .of(object)
                                                .withOwner(of(object).owner())
                                                .grants()
                                                .stream()))
                                : now.find(object).stream())
                        .toList());
    }

    private static boolean hasOtherText(Securable object, Catalog seen, Catalog latest) {
        return seen.find(object.id()).orElse(null) instanceof ViewDefinition own
                && latest.find(object.id()).orElse(null) instanceof ViewDefinition committed
                && !own.sql().equals(committed.sql());
    }

    /** These permissions, without those of objects, columns and schemas that a catalog lacks. */
    Permissions within(Catalog catalog) {
        List<Securable> gone = new ArrayList<>();
        List<Protection> narrowed = new ArrayList<>();
        for (Protection protection : protections()) {
            if (!catalog.holds(protection.object())) {
                gone.add(protection.object());
            }
            catalog.findTable(protection.object().id()).ifPresent(table -> {
                Predicate<Grant> kept = grant -> grant.column() == Grant.WHOLE || table.position(grant.column()) >= 0;
                if (!protection.grants().stream().allMatch(kept)) {
                    narrowed.add(
                            protection.withGrants(protection.grants().stream().filter(kept)));
                }
            });
        }
        Permissions rest = edited(List.of(), List.of(), gone, narrowed);
        for (RoleDefinition role : roles()) {
            for (RoleDefinition.DefaultScope scope : role.defaults().keySet()) {
                if (!scope.schema().equals(RoleDefinition.DefaultScope.ANY_SCHEMA)
                        && catalog.findSchema(scope.schema()).isEmpty()) {
                    rest = rest.with(rest.findRole(role.name()).orElseThrow().withDefaults(scope, null));
                }
            }
        }
        return rest;
    }
}
