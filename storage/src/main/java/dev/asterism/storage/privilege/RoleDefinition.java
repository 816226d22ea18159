package dev.asterism.storage.privilege;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A user or a group. Its password is not in the catalog.
 *
 * @param memberships the roles that it belongs to, each with whether it may admit others
 * @param connectionLimit negative for none
 * @param validUntil when its logins stop being accepted
 * @param settings those that its sessions begin with
 * @param defaults the grants that its new objects get
 */
public record RoleDefinition(
        String name,
        Set<Attribute> attributes,
        Map<String, Boolean> memberships,
        int connectionLimit,
        @Nullable Instant validUntil,
        Map<String, String> settings,
        Map<DefaultScope, List<Grant>> defaults) {
    /** The names are stored, so none may change. */
    public enum Attribute {
        LOGIN,
        INHERIT,
        CREATEROLE,
        BYPASSRLS
    }

    /** Grants for a schema, whose name is folded, come on top of those for {@link #ANY_SCHEMA}. */
    public record DefaultScope(String schema, Securable.Kind kind) {
        public static final String ANY_SCHEMA = "";
    }

    public RoleDefinition {
        attributes = Set.copyOf(attributes);
        memberships = Map.copyOf(memberships);
        settings = Map.copyOf(settings);
        defaults = Map.copyOf(defaults);
    }

    public static RoleDefinition named(String name) {
        return new RoleDefinition(name, Set.of(Attribute.INHERIT), Map.of(), -1, null, Map.of(), Map.of());
    }

    public boolean has(Attribute attribute) {
        return attributes.contains(attribute);
    }

    public RoleDefinition with(Attribute attribute, boolean on) {
        Set<Attribute> changed = Stream.of(Attribute.values())
                .filter(each -> each == attribute ? on : has(each))
                .collect(Collectors.toSet());
        return new RoleDefinition(name, changed, memberships, connectionLimit, validUntil, settings, defaults);
    }

    /** Null ends the membership. */
    public RoleDefinition withMembership(String role, @Nullable Boolean admitsOthers) {
        return new RoleDefinition(
                name,
                attributes,
                changed(memberships, role, admitsOthers),
                connectionLimit,
                validUntil,
                settings,
                defaults);
    }

    public RoleDefinition withLoginLimits(int connections, @Nullable Instant until) {
        return new RoleDefinition(name, attributes, memberships, connections, until, settings, defaults);
    }

    public RoleDefinition withSetting(String setting, @Nullable String value) {
        return new RoleDefinition(
                name,
                attributes,
                memberships,
                connectionLimit,
                validUntil,
                changed(settings, setting, value),
                defaults);
    }

    public RoleDefinition withDefaults(DefaultScope scope, @Nullable List<Grant> grants) {
        return new RoleDefinition(
                name, attributes, memberships, connectionLimit, validUntil, settings, changed(defaults, scope, grants));
    }

    public RoleDefinition renaming(UnaryOperator<String> newName) {
        Map<String, Boolean> groups = new HashMap<>();
        memberships.forEach((role, admitsOthers) -> groups.put(newName.apply(role), admitsOthers));
        Map<DefaultScope, List<Grant>> grants = new HashMap<>(defaults);
        grants.replaceAll((scope, old) -> Grant.merged(old.stream().map(grant -> grant.renaming(newName))));
        return new RoleDefinition(
                newName.apply(name), attributes, groups, connectionLimit, validUntil, settings, grants);
    }

    /** Every role that it names. */
    public Stream<String> roles() {
        return Stream.concat(
                memberships.keySet().stream(),
                defaults.values().stream().flatMap(List::stream).map(Grant::grantee));
    }

    private static <K, V> Map<K, V> changed(Map<K, V> map, K key, @Nullable V value) {
        Map<K, V> changed = new HashMap<>(map);
        changed.compute(key, (same, old) -> value);
        return changed;
    }
}
