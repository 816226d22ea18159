package dev.asterism.engine.pgcatalog;

import com.google.common.collect.ImmutableMap;
import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.system.InformationSchema;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.type.Interval;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The lists of the database itself, its schemas and attachments, and the few things that every PostgreSQL database has. */
final class DatabaseTables {
    static final long EXTENSION = 13_900;
    static final long WRAPPER = 13_901;

    /** The one order in which any index holds its keys. */
    static final long OPERATOR_CLASS = 13_902;

    private static final long TABLESPACE = 1663;
    private static final int UTF8 = 6;
    private static final Map<String, Long> COLLATIONS =
            ImmutableMap.of("default", Storage.DEFAULT_COLLATION, "C", 950L, "POSIX", 951L);

    private DatabaseTables() {}

    static List<Filling<?>> all() {
        return List.of(
                schemas(),
                database(),
                Filling.of("pg_tablespace", List.of("pg_default"))
                        .always("oid", TABLESPACE)
                        .with("spcname", name -> name)
                        .always("spcowner", Reader.ADMIN),
                Filling.of("pg_am", List.of("btree"))
                        .always("oid", RelationTables.BTREE)
                        .with("amname", name -> name)
                        .always("amtype", "i"),
                Filling.of("pg_opclass", List.of("default_ops"))
                        .always("oid", OPERATOR_CLASS)
                        .with("opcname", name -> name)
                        .always("opcmethod", RelationTables.BTREE)
                        .always("opcnamespace", Reader.PG_CATALOG)
                        .always("opcowner", Reader.ADMIN)
                        .always("opcintype", BuiltInType.ANY.oid())
                        .always("opcdefault", true),
                collations(),
                timeZones(),
                ifAttached("pg_extension")
                        .always("oid", EXTENSION)
                        .always("extname", "attach")
                        .always("extowner", Reader.ADMIN)
                        .always("extnamespace", Reader.PG_CATALOG)
                        .always("extversion", "1.0"),
                ifAttached("pg_foreign_data_wrapper")
                        .always("oid", WRAPPER)
                        .always("fdwname", "jdbc")
                        .always("fdwowner", Reader.ADMIN),
                new Filling<String>("pg_foreign_server", (reader, focus) -> attachments(reader))
                        .lookUp("oid", Reader::schemaOid)
                        .with("srvname", name -> name)
                        .lookUp("srvowner", DatabaseTables::owner)
                        .always("srvfdw", WRAPPER));
    }

    /** The names of the attached databases that the role may see. */
    static Stream<String> attachments(Reader reader) {
        return reader.whole().attachments().stream()
                .map(AttachmentDefinition::name)
                .filter(reader.viewpoint().visibility()::showsSchema);
    }

    private static Filling<String> schemas() {
        return new Filling<String>("pg_namespace", (reader, focus) -> reader.schemas())
                .lookUp("oid", Reader::schemaOid)
                .with("nspname", name -> name)
                .lookUp("nspowner", DatabaseTables::owner)
                .lookUp("nspacl", (reader, name) -> Acls.of(reader, protection(reader, name)));
    }

    private static Filling<String> database() {
        return Filling.of("pg_database", List.of(InformationSchema.CATALOG))
                .always("oid", Reader.DATABASE)
                .with("datname", name -> name)
                .lookUp(
                        "datdba",
                        (reader, name) -> reader.roleOid(
                                reader.rights().protection(Securable.DATABASE).owner()))
                .always("encoding", UTF8)
                .always("datlocprovider", "c")
                .always("datallowconn", true)
                .always("datconnlimit", -1)
                .always("dattablespace", TABLESPACE)
                .always("datcollate", "C")
                .always("datctype", "C.UTF-8")
                .lookUp(
                        "datacl",
                        (reader, name) -> Acls.of(reader, reader.rights().protection(Securable.DATABASE)));
    }

    private static Filling<String> collations() {
        return Filling.of("pg_collation", List.copyOf(COLLATIONS.keySet()))
                .with("oid", COLLATIONS::get)
                .with("collname", name -> name)
                .always("collnamespace", Reader.PG_CATALOG)
                .always("collowner", Reader.ADMIN)
                .with("collprovider", name -> name.equals("default") ? "d" : "c")
                .always("collisdeterministic", true)
                .always("collencoding", -1)
                .with("collcollate collctype", name -> name.equals("default") ? null : name);
    }

    private static Filling<ZonedDateTime> timeZones() {
        return new Filling<ZonedDateTime>(
                        "pg_timezone_names",
                        (reader, focus) -> ZoneId.getAvailableZoneIds().stream()
                                .sorted()
                                .map(name -> ZonedDateTime.now(ZoneId.of(name))))
                .with("name", now -> now.getZone().getId())
                .with(
                        "abbrev",
                        now -> DateTimeFormatter.ofPattern("z", Locale.US).format(now))
                .with(
                        "utc_offset",
                        now -> new Interval(
                                0, 0, TimeUnit.SECONDS.toMicros(now.getOffset().getTotalSeconds())))
                .with("is_dst", now -> now.getZone().getRules().isDaylightSavings(now.toInstant()));
    }

    /** A list that has one row if any database is attached. */
    private static Filling<String> ifAttached(String name) {
        return new Filling<>(name, (reader, focus) -> attachments(reader).limit(1));
    }

    private static long owner(Reader reader, String schema) {
        return reader.roleOid(protection(reader, schema).owner());
    }

    private static Protection protection(Reader reader, String schema) {
        return reader.rights().protection(reader.whole().securable(schema));
    }
}
