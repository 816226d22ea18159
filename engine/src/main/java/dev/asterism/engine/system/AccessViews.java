package dev.asterism.engine.system;

import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.access.Visibility;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of roles, grants and policies. A role sees the rows that concern it, and an admin all. */
final class AccessViews {
    private record Membership(String member, String role, boolean admitsOthers) {}

    /** A grant on something, whose schema is null if it is in none. */
    private record Granted(
            @Nullable String schema, String name, @Nullable String column, Protection protection, Grant grant) {}

    private record Listed(TableDefinition table, Policy policy, boolean enforced) {}

    private AccessViews() {}

    static List<SystemView<?>> all() {
        return List.of(
                roles(),
                SystemView.seenFrom(
                                "enabled_roles",
                                UserRole.NONE,
                                viewpoint -> roles(viewpoint)
                                        .filter(role -> viewpoint.rights().inherits(role.name())))
                        .text("role_name", RoleDefinition::name),
                applicableRoles(),
                privileges(
                        "table_privileges",
                        (viewpoint, focus) -> onTables(viewpoint, focus)
                                .filter(each -> each.grant().column() == Grant.WHOLE),
                        false),
                privileges(
                        "role_table_grants",
                        (viewpoint, focus) -> onTables(viewpoint, focus)
                                .filter(each -> each.grant().column() == Grant.WHOLE),
                        false),
                privileges("column_privileges", AccessViews::onColumns, true),
                objectPrivileges(),
                policies());
    }

    private static SystemView<Rights> roles() {
        return SystemView.seenFrom(
                        "roles",
                        UserRole.NONE,
                        viewpoint -> roles(viewpoint)
                                .map(role -> viewpoint.rights().roles().rightsOf(role.name())))
                .text("role_name", Rights::user)
                .text("built_in_role", rights -> rights.builtIn().label())
                .add("can_login", DataType.BOOLEAN, rights -> rights.role().has(RoleDefinition.Attribute.LOGIN))
                .add("has_password", DataType.BOOLEAN, rights -> rights.roles().hasPassword(rights.user()))
                .add("inherits", DataType.BOOLEAN, rights -> rights.role().has(RoleDefinition.Attribute.INHERIT))
                .add(
                        "creates_roles",
                        DataType.BOOLEAN,
                        rights -> rights.role().has(RoleDefinition.Attribute.CREATEROLE))
                .add(
                        "bypasses_row_security",
                        DataType.BOOLEAN,
                        rights -> rights.role().has(RoleDefinition.Attribute.BYPASSRLS))
                .integer("connection_limit", rights -> rights.role().connectionLimit())
                .add(
                        "valid_until",
                        DataType.TIMESTAMP_TZ,
                        rights -> rights.role().validUntil())
                .text(
                        "settings",
                        rights -> new TreeMap<>(rights.role().settings())
                                .entrySet().stream().map(Object::toString).collect(Collectors.joining(", ")));
    }

    private static Stream<RoleDefinition> roles(Viewpoint viewpoint) {
        Rights rights = viewpoint.rights();
        return rights.roles()
                .all()
                .filter(role ->
                        rights.mayBecome(role.name()) || rights.role().has(RoleDefinition.Attribute.CREATEROLE));
    }

    private static SystemView<Membership> applicableRoles() {
        return SystemView.seenFrom(
                        "applicable_roles",
                        UserRole.NONE,
                        viewpoint -> roles(viewpoint)
                                .flatMap(member -> new TreeMap<>(member.memberships())
                                        .entrySet().stream()
                                                .map(group -> new Membership(
                                                        member.name(), group.getKey(), group.getValue()))))
                .text("grantee", Membership::member)
                .text("role_name", Membership::role)
                .yesOrNo("is_grantable", Membership::admitsOthers);
    }

    private static SystemView<Granted> privileges(
            String name, SystemView.FocusedThings<Granted> grants, boolean ofColumns) {
        SystemView<Granted> view = parties(name, grants)
                .fullName("table", Granted::schema, Granted::name)
                .keys("table_name");
        return terms(ofColumns ? view.text("column_name", Granted::column) : view);
    }

    /** The standard has no view of the grants on schemas and databases, so this one is Asterism's own. */
    private static SystemView<Granted> objectPrivileges() {
        return terms(parties("object_privileges", (viewpoint, focus) -> onAnything(viewpoint))
                .text(
                        "object_type",
                        each -> each.protection().object().kind().label().toUpperCase(Locale.ROOT))
                .text("object_schema", Granted::schema)
                .text("object_name", Granted::name)
                .text("object_owner", each -> each.protection().owner()));
    }

    private static SystemView<Granted> parties(String name, SystemView.FocusedThings<Granted> grants) {
        return SystemView.focused(name, grants)
                .text("grantor", each -> each.grant().grantor())
                .text("grantee", each -> spelled(each.grant().grantee()));
    }

    private static SystemView<Granted> terms(SystemView<Granted> view) {
        return view.text("privilege_type", each -> each.grant().privilege().name())
                .yesOrNo(
                        "is_grantable",
                        each -> each.grant().grantable()
                                || each.grant()
                                        .grantee()
                                        .equals(each.protection().owner()));
    }

    private static String spelled(String grantee) {
        return grantee.equals(Grant.PUBLIC) ? "PUBLIC" : grantee;
    }

    private static Stream<Granted> onTables(Viewpoint viewpoint, Focus focus) {
        Catalog catalog = viewpoint.snapshot().catalog();
        return relations(viewpoint, focus).flatMap(relation -> on(relation, catalog, viewpoint.rights()));
    }

    private static Stream<Granted> onColumns(Viewpoint viewpoint, Focus focus) {
        Catalog catalog = viewpoint.snapshot().catalog();
        return relations(viewpoint, focus).flatMap(relation -> {
            List<Granted> grants = on(relation, catalog, viewpoint.rights())
                    .filter(each -> each.grant().privilege().appliesToColumns())
                    .toList();
            List<ColumnDefinition> columns =
                    relation instanceof TableDefinition table ? table.columns() : ((ViewDefinition) relation).columns();
            return columns.stream()
                    .flatMap(column -> Grant.merged(grants.stream()
                                    .map(Granted::grant)
                                    .filter(grant -> grant.column() == Grant.WHOLE || grant.column() == column.id())
                                    .map(grant -> grant.onColumn(column.id())))
                            .stream()
                            .map(grant -> new Granted(
                                    relation.schema(),
                                    relation.name(),
                                    column.name(),
                                    grants.get(0).protection(),
                                    grant)));
        });
    }

    private static Stream<Granted> onAnything(Viewpoint viewpoint) {
        Catalog catalog = viewpoint.catalog();
        Rights rights = viewpoint.rights();
        return Stream.of(
                        on(Securable.DATABASE, null, InformationSchema.CATALOG, rights),
                        catalog.schemas().stream()
                                .filter(schema -> !SearchPath.isTemporary(schema))
                                .flatMap(schema -> on(catalog.securable(schema), null, schema, rights)),
                        catalog.all().flatMap(object -> on(object, catalog, rights)))
                .flatMap(grants -> grants)
                .filter(each -> each.grant().column() == Grant.WHOLE);
    }

    private static Stream<Identified> relations(Viewpoint viewpoint, Focus focus) {
        return viewpoint.objects(focus, object -> !(object instanceof NamedObject));
    }

    private static Stream<Granted> on(Identified object, Catalog catalog, Rights rights) {
        return on(Visibility.securable(object, catalog), object.schema(), object.name(), rights);
    }

    /** What a role has without a grant on the object itself, as by a built-in role, is listed for it as given by admin. */
    private static Stream<Granted> on(Securable object, @Nullable String schema, String name, Rights rights) {
        Protection protection = rights.protection(object);
        Stream<Grant> implied = object.kind().privileges().stream()
                .filter(privilege -> !rights.isAdmin()
                        && rights.has(object, privilege)
                        && !rights.isGranted(
                                object, grant -> grant.privilege() == privilege && grant.column() == Grant.WHOLE))
                .map(privilege -> new Grant(rights.user(), Protection.ADMIN, privilege, Grant.WHOLE, false));
        return Stream.concat(
                        protection.grants().stream()
                                .filter(grant -> rights.inherits(grant.grantee()) || rights.inherits(grant.grantor())),
                        implied)
                .map(grant -> new Granted(schema, name, null, protection, grant));
    }

    /** Only a table's owner is shown its policies. */
    private static SystemView<Listed> policies() {
        return SystemView.seenFrom(
                        "policies",
                        UserRole.NONE,
                        viewpoint -> viewpoint.catalog().tables().stream()
                                .filter(table -> viewpoint.rights().owns(table.securable()))
                                .flatMap(table -> viewpoint.rights().protection(table.securable()).policies().stream()
                                        .map(policy -> new Listed(
                                                table,
                                                policy,
                                                viewpoint
                                                        .rights()
                                                        .protection(table.securable())
                                                        .has(Protection.Option.ROW_SECURITY)))))
                .fullName(
                        "table",
                        each -> each.table().schema(),
                        each -> each.table().name())
                .text("policy_name", each -> each.policy().name())
                .yesOrNo("is_enforced", Listed::enforced)
                .yesOrNo("is_permissive", each -> each.policy().permissive())
                .text("command", each -> each.policy().command().name())
                .text(
                        "roles",
                        each -> each.policy().roles().stream()
                                .map(AccessViews::spelled)
                                .collect(Collectors.joining(", ")))
                .text("using_clause", each -> text(each.policy().using()))
                .text("check_clause", each -> text(each.policy().check()));
    }

    private static @Nullable String text(Policy.@Nullable Condition condition) {
        return condition == null ? null : condition.sql();
    }
}
