package dev.asterism.engine.pgcatalog;

import com.google.common.collect.Lists;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Policy;
import dev.asterism.storage.privilege.RoleDefinition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of roles, memberships, default privileges and policies. None has a password or its hash. */
final class RoleTables {
    private static final String HIDDEN_PASSWORD = "********";

    private record Membership(String member, String role, boolean admitsOthers) {}

    private record Defaults(String role, RoleDefinition.DefaultScope scope, List<Grant> grants) {}

    private record PolicyRow(TableDefinition table, Policy policy) {
        @Nullable
        String text(Policy.@Nullable Condition condition) {
            return condition == null ? null : Definitions.condition(condition.sql(), table.columns());
        }
    }

    private RoleTables() {}

    static List<Filling<?>> all() {
        return List.of(
                roles("pg_roles").always("rolpassword", HIDDEN_PASSWORD).lookUp("rolconfig", RoleTables::settings),
                roles("pg_authid"),
                users("pg_user").always("passwd", HIDDEN_PASSWORD),
                users("pg_shadow"),
                new Filling<Rights>(
                                "pg_group", (reader, focus) -> visible(reader).filter(role -> !canLogIn(reader, role)))
                        .with("groname", Rights::user)
                        .lookUp("grosysid", RoleTables::oid)
                        .lookUp(
                                "grolist",
                                (reader, group) -> memberships(reader)
                                        .filter(each -> each.role().equals(group.user()))
                                        .map(each -> reader.roleOid(each.member()))
                                        .toList()),
                new Filling<Membership>("pg_auth_members", (reader, focus) -> memberships(reader))
                        .lookUp("roleid", (reader, each) -> reader.roleOid(each.role()))
                        .lookUp("member", (reader, each) -> reader.roleOid(each.member()))
                        .always("grantor", Reader.ADMIN)
                        .with("admin_option", Membership::admitsOthers),
                new Filling<Rights>(
                                "pg_db_role_setting",
                                (reader, focus) -> visible(reader).filter(role -> settings(reader, role) != null))
                        .lookUp("setrole", RoleTables::oid)
                        .lookUp("setconfig", RoleTables::settings),
                defaults(),
                policies("pg_policy")
                        .keys("oid", "polrelid")
                        .lookUp(
                                "oid",
                                (reader, each) -> reader.oid(
                                        PartOids.Kind.POLICY,
                                        each.table(),
                                        each.policy().name()))
                        .with("polname", each -> each.policy().name())
                        .lookUp("polrelid", (reader, each) -> reader.oid(each.table()))
                        .with("polcmd", each -> letter(each.policy().command()))
                        .with("polpermissive", each -> each.policy().permissive())
                        .lookUp(
                                "polroles",
                                (reader, each) -> Lists.transform(each.policy().roles(), reader::roleOid))
                        .with("polqual", each -> each.text(each.policy().using()))
                        .with("polwithcheck", each -> each.text(each.policy().check())),
                policies("pg_policies")
                        .keys("tablename")
                        .with("schemaname", each -> each.table().schema())
                        .with("tablename", each -> each.table().name())
                        .with("policyname", each -> each.policy().name())
                        .with("permissive", each -> each.policy().permissive() ? "PERMISSIVE" : "RESTRICTIVE")
                        .with(
                                "roles",
                                each -> Lists.transform(
                                        each.policy().roles(), role -> role.equals(Grant.PUBLIC) ? "public" : role))
                        .with("cmd", each -> each.policy().command().name())
                        .with("qual", each -> each.text(each.policy().using()))
                        .with("with_check", each -> each.text(each.policy().check())));
    }

    /** Only a table's owner is shown its policies. */
    static List<Policy> policiesOf(Reader reader, TableDefinition table) {
        return reader.rights().owns(table.securable())
                ? reader.protection(table).policies()
                : List.of();
    }

    private static Filling<Rights> roles(String name) {
        return new Filling<Rights>(name, (reader, focus) -> visible(reader))
                .lookUp("oid", RoleTables::oid)
                .with("rolname", Rights::user)
                .with("rolsuper", Rights::isAdmin)
                .with("rolinherit", role -> role.role().has(RoleDefinition.Attribute.INHERIT))
                .with("rolcreaterole", role -> role.isAdmin() || role.role().has(RoleDefinition.Attribute.CREATEROLE))
                .always("rolcreatedb rolreplication", false)
                .lookUp("rolcanlogin", RoleTables::canLogIn)
                .with("rolbypassrls", RoleTables::bypassesPolicies)
                .with("rolconnlimit", role -> role.role().connectionLimit())
                .with("rolvaliduntil", role -> role.role().validUntil());
    }

    private static Filling<Rights> users(String name) {
        return new Filling<Rights>(name, (reader, focus) -> visible(reader).filter(role -> canLogIn(reader, role)))
                .with("usename", Rights::user)
                .lookUp("usesysid", RoleTables::oid)
                .always("usecreatedb userepl", false)
                .with("usesuper", Rights::isAdmin)
                .with("usebypassrls", RoleTables::bypassesPolicies)
                .with("valuntil", role -> role.role().validUntil())
                .lookUp("useconfig", RoleTables::settings);
    }

    private static Filling<Defaults> defaults() {
        return new Filling<Defaults>(
                        "pg_default_acl",
                        (reader, focus) -> managed(reader)
                                .flatMap(role -> role.role().defaults().entrySet().stream()
                                        .map(each -> new Defaults(role.user(), each.getKey(), each.getValue()))))
                .lookUp(
                        "oid",
                        (reader, each) -> reader.viewpoint()
                                .parts()
                                .of(PartOids.Kind.DEFAULT_PRIVILEGES, PartOids.NO_WHOLE, each.role() + each.scope()))
                .lookUp("defaclrole", (reader, each) -> reader.roleOid(each.role()))
                .lookUp(
                        "defaclnamespace",
                        (reader, each) -> each.scope().schema().equals(RoleDefinition.DefaultScope.ANY_SCHEMA)
                                ? 0
                                : reader.schemaOid(each.scope().schema()))
                .with("defaclobjtype", each -> Acls.letter(each.scope().kind()))
                .with("defaclacl", each -> Acls.items(each.grants()));
    }

    private static Filling<PolicyRow> policies(String name) {
        return new Filling<>(
                name,
                (reader, focus) -> reader.tables(focus)
                        .flatMap(table ->
                                policiesOf(reader, table).stream().map(policy -> new PolicyRow(table, policy))));
    }

    private static Stream<Rights> visible(Reader reader) {
        return reader.roles().values().stream();
    }

    /** The roles whose memberships, settings and default privileges the reader may see. */
    private static Stream<Rights> managed(Reader reader) {
        return visible(reader).filter(role -> manages(reader, role));
    }

    private static boolean manages(Reader reader, Rights role) {
        return role.user().equals(role.role().name())
                && (reader.rights().mayBecome(role.user())
                        || reader.rights().role().has(RoleDefinition.Attribute.CREATEROLE));
    }

    private static Stream<Membership> memberships(Reader reader) {
        return managed(reader)
                .flatMap(member -> new TreeMap<>(member.role().memberships())
                        .entrySet().stream()
                                .map(group -> new Membership(member.user(), group.getKey(), group.getValue())));
    }

    private static long oid(Reader reader, Rights role) {
        return reader.roleOid(role.user());
    }

    private static boolean canLogIn(Reader reader, Rights role) {
        return role.role().has(RoleDefinition.Attribute.LOGIN)
                || role.user().equals(reader.viewpoint().session().login().user());
    }

    private static boolean bypassesPolicies(Rights role) {
        return role.isAdmin() || role.role().has(RoleDefinition.Attribute.BYPASSRLS);
    }

    private static @Nullable List<String> settings(Reader reader, Rights role) {
        Map<String, String> settings = new TreeMap<>(role.role().settings());
        return settings.isEmpty() || !manages(reader, role)
                ? null
                : settings.entrySet().stream().map(Object::toString).toList();
    }

    private static String letter(Policy.Command command) {
        return switch (command) {
            case ALL -> "*";
            case SELECT -> "r";
            case INSERT -> "a";
            case UPDATE -> "w";
            case DELETE -> "d";
        };
    }
}
