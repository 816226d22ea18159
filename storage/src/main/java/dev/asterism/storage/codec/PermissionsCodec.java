package dev.asterism.storage.codec;

import dev.asterism.storage.catalog.Permissions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.privilege.Securable;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes of roles, grants and policies as messages. Enums are stored by their names. */
final class PermissionsCodec {
    private PermissionsCodec() {}

    static void addDifference(Permissions from, Permissions to, Stored.CatalogEdit.Builder edit) {
        for (String name : to.rolesChangedSince(from)) {
            to.findRole(name).ifPresentOrElse(role -> edit.addRoles(encode(role)), () -> edit.addDroppedRoles(name));
        }
        for (Securable object : to.protectionsChangedSince(from)) {
            to.find(object)
                    .ifPresentOrElse(
                            protection -> edit.addProtections(encode(protection)),
                            () -> edit.addDroppedProtections(encode(object)));
        }
    }

    static Permissions apply(Permissions permissions, Stored.CatalogEdit edit) {
        return permissions.edited(
                edit.getDroppedRolesList(),
                each(edit.getRolesList(), PermissionsCodec::decode),
                each(edit.getDroppedProtectionsList(), PermissionsCodec::decode),
                each(edit.getProtectionsList(), PermissionsCodec::decode));
    }

    private static Stored.Role encode(RoleDefinition role) {
        Stored.Role.Builder stored = Stored.Role.newBuilder()
                .setName(role.name())
                .addAllAttributes(each(role.attributes(), Enum::name))
                .putAllMemberships(role.memberships())
                .setConnectionLimit(role.connectionLimit())
                .putAllSettings(role.settings());
        Optional.ofNullable(role.validUntil()).map(Instant::toEpochMilli).ifPresent(stored::setValidUntilMillis);
        role.defaults()
                .forEach((scope, grants) -> stored.addDefaultsBuilder()
                        .setSchema(scope.schema())
                        .setKind(scope.kind().name())
                        .addAllGrants(each(grants, PermissionsCodec::encode)));
        return stored.build();
    }

    private static RoleDefinition decode(Stored.Role role) {
        return new RoleDefinition(
                role.getName(),
                constants(RoleDefinition.Attribute.class, role.getAttributesList()),
                role.getMembershipsMap(),
                role.getConnectionLimit(),
                role.hasValidUntilMillis() ? Instant.ofEpochMilli(role.getValidUntilMillis()) : null,
                role.getSettingsMap(),
                role.getDefaultsList().stream()
                        .collect(Collectors.toMap(
                                given -> new RoleDefinition.DefaultScope(
                                        given.getSchema(), constant(Securable.Kind.class, given.getKind())),
                                given -> each(given.getGrantsList(), PermissionsCodec::decode))));
    }

    private static Stored.Securable encode(Securable object) {
        return Stored.Securable.newBuilder()
                .setKind(object.kind().name())
                .setId(object.id())
                .setName(object.name())
                .build();
    }

    private static Securable decode(Stored.Securable object) {
        return new Securable(constant(Securable.Kind.class, object.getKind()), object.getId(), object.getName());
    }

    private static Stored.Protection encode(Protection protection) {
        return Stored.Protection.newBuilder()
                .setObject(encode(protection.object()))
                .setOwner(protection.owner())
                .addAllGrants(each(protection.grants(), PermissionsCodec::encode))
                .addAllOptions(each(protection.options(), Enum::name))
                .addAllPolicies(each(protection.policies(), PermissionsCodec::encode))
                .build();
    }

    private static Protection decode(Stored.Protection protection) {
        return new Protection(
                decode(protection.getObject()),
                protection.getOwner(),
                each(protection.getGrantsList(), PermissionsCodec::decode),
                constants(Protection.Option.class, protection.getOptionsList()),
                each(protection.getPoliciesList(), PermissionsCodec::decode));
    }

    private static Stored.Grant encode(Grant grant) {
        return Stored.Grant.newBuilder()
                .setGrantee(grant.grantee())
                .setGrantor(grant.grantor())
                .setPrivilege(grant.privilege().name())
                .setColumnId(grant.column())
                .setGrantable(grant.grantable())
                .build();
    }

    private static Grant decode(Stored.Grant grant) {
        return new Grant(
                grant.getGrantee(),
                grant.getGrantor(),
                constant(Privilege.class, grant.getPrivilege()),
                grant.getColumnId(),
                grant.getGrantable());
    }

    private static Stored.Policy encode(Policy policy) {
        Stored.Policy.Builder stored = Stored.Policy.newBuilder()
                .setName(policy.name())
                .setCommand(policy.command().name())
                .setPermissive(policy.permissive())
                .addAllRoles(policy.roles());
        Optional.ofNullable(policy.using()).map(PermissionsCodec::encode).ifPresent(stored::setUsing);
        Optional.ofNullable(policy.check()).map(PermissionsCodec::encode).ifPresent(stored::setCheck);
        return stored.build();
    }

    private static Policy decode(Stored.Policy policy) {
        return new Policy(
                policy.getName(),
                constant(Policy.Command.class, policy.getCommand()),
                policy.getPermissive(),
                List.copyOf(policy.getRolesList()),
                policy.hasUsing() ? decode(policy.getUsing()) : null,
                policy.hasCheck() ? decode(policy.getCheck()) : null);
    }

    private static Stored.PolicyCondition encode(Policy.Condition condition) {
        Stored.PolicyCondition.Builder stored =
                Stored.PolicyCondition.newBuilder().setSql(condition.sql()).addAllUses(condition.uses());
        for (Policy.Source source : condition.sources()) {
            stored.addSourcesBuilder()
                    .setId(source.id())
                    .addAllWritten(source.written())
                    .putAllColumns(source.columns())
                    .addAllUsedColumnIds(source.used());
        }
        return stored.build();
    }

    private static Policy.Condition decode(Stored.PolicyCondition condition) {
        return new Policy.Condition(
                condition.getSql(),
                each(
                        condition.getSourcesList(),
                        source -> new Policy.Source(
                                source.getId(),
                                List.copyOf(source.getWrittenList()),
                                Map.copyOf(source.getColumnsMap()),
                                Set.copyOf(source.getUsedColumnIdsList()))),
                List.copyOf(condition.getUsesList()));
    }

    private static <A, B> List<B> each(Collection<A> values, Function<A, B> convert) {
        return values.stream().map(convert).toList();
    }

    private static <E extends Enum<E>> Set<E> constants(Class<E> type, List<String> names) {
        return Set.copyOf(each(names, name -> constant(type, name)));
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Stream.of(type.getEnumConstants())
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> AsterismException.unsupported("a newer kind of permission, " + name + ","));
    }
}
