package dev.asterism.engine.pgcatalog;

import com.google.common.base.Suppliers;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.access.Visibility;
import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.engine.system.Focus;
import dev.asterism.engine.system.SystemView;
import dev.asterism.engine.system.Viewpoint;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.ObjectDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.privilege.Grant;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.RoleDefinition;
import dev.asterism.storage.snapshot.TableData;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the catalog as one role sees it, in PostgreSQL's numbers. Threads may share it. */
final class Reader {
    static final long PG_CATALOG = 11;
    static final long PUBLIC = 2200;
    static final long INFORMATION_SCHEMA = 13_000;
    static final long DATABASE = 5;

    /** The oid of the first role in PostgreSQL, which owns what is built in. */
    static final long ADMIN = 10;

    private static final Map<String, Long> FIXED_SCHEMAS = Map.of(
            SystemTables.PG_CATALOG, PG_CATALOG, Catalog.DEFAULT_SCHEMA, PUBLIC, SystemView.SCHEMA, INFORMATION_SCHEMA);

    private final Viewpoint viewpoint;
    private final Supplier<Map<Long, Rights>> roles = Suppliers.memoize(this::visibleRoles);

    Reader(Viewpoint viewpoint) {
        this.viewpoint = viewpoint;
    }

    Viewpoint viewpoint() {
        return viewpoint;
    }

    Rights rights() {
        return viewpoint.rights();
    }

    /** Every definition, also those that the role may not see. It serves to follow what a visible one refers to. */
    Catalog whole() {
        return viewpoint.snapshot().catalog();
    }

    Stream<Identified> objects(Focus focus) {
        return viewpoint.objects(focus);
    }

    Stream<TableDefinition> tables(Focus focus) {
        return viewpoint.tables(focus);
    }

    /** A table, or one that stands for a materialized view. */
    Optional<TableDefinition> indexed(Identified object) {
        return Materialization.indexed(object, whole());
    }

    Stream<ViewDefinition> views(Focus focus) {
        return viewpoint.objects(focus, ViewDefinition.class::isInstance).map(ViewDefinition.class::cast);
    }

    Stream<NamedObject> objects(Class<? extends ObjectDefinition> kind, Focus focus) {
        return viewpoint
                .objects(focus, object -> object instanceof NamedObject named && kind.isInstance(named.definition()))
                .map(NamedObject.class::cast);
    }

    /** The visible object that has this oid as its own. */
    Optional<Identified> find(long oid) {
        return objects(Focus.on(oid)).filter(object -> oid(object) == oid).findFirst();
    }

    boolean isAttached(Identified object) {
        return whole().findAttachment(object.schema()).isPresent();
    }

    long oid(Identified object) {
        return isAttached(object) ? viewpoint.oidOfAttached(object) : Oids.of(object.id());
    }

    long oid(PartOids.Kind kind, Identified whole, String name) {
        return viewpoint.parts().of(kind, whole.id(), name);
    }

    long schemaOid(String schema) {
        Long fixed = FIXED_SCHEMAS.get(Catalog.fold(schema));
        return fixed != null
                ? fixed
                : viewpoint.parts().of(PartOids.Kind.SCHEMA, PartOids.NO_WHOLE, Catalog.fold(schema));
    }

    /** The system's schemas, and those that the role may see. */
    Stream<String> schemas() {
        return Stream.concat(
                        SystemSchemas.ALL.schemas().stream(),
                        viewpoint.visibility().schemas())
                .distinct();
    }

    Optional<String> findSchema(long oid) {
        return schemas().filter(schema -> schemaOid(schema) == oid).findFirst();
    }

    long roleOid(String role) {
        if (role.equals(Grant.PUBLIC)) {
            return 0;
        }
        return role.equals(Protection.ADMIN)
                ? ADMIN
                : viewpoint.parts().of(PartOids.Kind.ROLE, PartOids.NO_WHOLE, role);
    }

    /** The roles that this one may know of, by their oids. */
    Map<Long, Rights> roles() {
        return roles.get();
    }

    Protection protection(Identified object) {
        return rights().protection(Visibility.securable(object, whole()));
    }

    long owner(Identified object) {
        return roleOid(protection(object).owner());
    }

    /** The places of some of a table's columns, from 1. */
    List<Long> numbers(long tableId, List<Integer> columnIds) {
        TableDefinition table = whole().find(tableId).flatMap(this::indexed).orElseThrow();
        return columnIds.stream().map(id -> table.position(id) + 1L).toList();
    }

    /** The table that has the rows of a table or a materialized view. Its size is shown only to a role that may read them all. */
    Optional<TableData> data(@Nullable Identified relation) {
        if (relation == null || isAttached(relation) || !rights().seesWhole(relation.securable())) {
            return Optional.empty();
        }
        long id = Materialization.of(relation.id(), whole())
                .map(Materialization::tableId)
                .orElse(relation.id());
        return whole().findTable(id).map(table -> viewpoint.snapshot().data(id));
    }

    static long bytes(TableData data) {
        return data.segments().stream()
                .mapToLong(segment -> segment.footprint().fileBytes())
                .sum();
    }

    /** Besides those that it may become or manage, a role sees the built-in ones, and the owners of what it sees. */
    private Map<Long, Rights> visibleRoles() {
        Rights own = rights();
        Set<String> owners = own.roles().permissions().protections().stream()
                .filter(protection -> !own.isAdmin() && own.knows(protection.object()))
                .map(Protection::owner)
                .collect(Collectors.toSet());
        Map<Long, Rights> visible = new LinkedHashMap<>();
        own.roles()
                .all()
                .map(RoleDefinition::name)
                .filter(name -> own.mayBecome(name)
                        || own.role().has(RoleDefinition.Attribute.CREATEROLE)
                        || UserRole.isBuiltIn(name)
                        || owners.contains(name))
                .forEach(name -> visible.put(roleOid(name), own.roles().rightsOf(name)));
        // Where there are no logins, the user is no role of the catalog's.
        visible.putIfAbsent(roleOid(own.user()), own);
        return visible;
    }
}
