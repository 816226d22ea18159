package dev.asterism.engine.pgcatalog;

import dev.asterism.engine.oid.Oids;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.privilege.Protection;
import dev.asterism.storage.snapshot.TableData;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code pg_class}, and the other lists of tables and views. */
final class RelationTables {
    static final long BTREE = 403;
    static final String VIEW_RULE = "_RETURN";

    private static final int PAGE_BYTES = 8192;

    private RelationTables() {}

    static List<Filling<?>> all() {
        return List.of(
                classes(),
                listing("pg_tables", "table", ClassRow.Kind.TABLE)
                        .lookUp("hasindexes", ClassRow::hasIndex)
                        .always("hasrules", false)
                        .lookUp("hastriggers", RelationTables::hasReferences)
                        .lookUp("rowsecurity", (reader, row) -> row.has(reader, Protection.Option.ROW_SECURITY)),
                listing("pg_views", "view", ClassRow.Kind.VIEW).lookUp("definition", RelationTables::query),
                listing("pg_matviews", "matview", ClassRow.Kind.MATERIALIZED_VIEW)
                        .lookUp("hasindexes", ClassRow::hasIndex)
                        .lookUp("ispopulated", RelationTables::isPopulated)
                        .lookUp("definition", RelationTables::query),
                new Filling<>("pg_rewrite", Reader::views)
                        .keys("oid", "ev_class")
                        .with("oid", view -> Oids.secondOf(view.id()))
                        .always("rulename", VIEW_RULE)
                        .lookUp("ev_class", Reader::oid)
                        .always("ev_type", "1")
                        .always("ev_enabled", "O")
                        .always("is_instead", true),
                new Filling<>(
                                "pg_foreign_table",
                                (reader, focus) -> reader.tables(focus).filter(reader::isAttached))
                        .keys("ftrelid")
                        .lookUp("ftrelid", Reader::oid)
                        .lookUp("ftserver", (reader, table) -> reader.schemaOid(table.schema())),
                statistics("pg_stat_user_tables"),
                statistics("pg_stat_all_tables"));
    }

    private static Filling<ClassRow> classes() {
        return new Filling<ClassRow>("pg_class", ClassRow::all)
                .keys("oid", "relname")
                .with("oid", ClassRow::oid)
                .with("relname", ClassRow::name)
                .lookUp("relnamespace", (reader, row) -> reader.schemaOid(row.schema()))
                .lookUp("relowner", (reader, row) -> reader.roleOid(row.owner(reader)))
                .with("relam", row -> row.index() == null ? 0 : BTREE)
                .lookUp(
                        "relpages",
                        (reader, row) -> data(reader, row)
                                .map(data -> (Reader.bytes(data) + PAGE_BYTES - 1) / PAGE_BYTES)
                                .orElse(0L))
                .lookUp(
                        "reltuples",
                        (reader, row) -> data(reader, row)
                                .map(data -> (double) (float) data.rowCount())
                                .orElse(-1.0))
                .lookUp("relhasindex", ClassRow::hasIndex)
                .with("relpersistence", row -> SearchPath.isTemporary(row.schema()) ? "t" : "p")
                .with("relkind", row -> row.kind().letter)
                .with("relnatts", row -> row.columns().size())
                .with(
                        "relchecks",
                        row -> row.table().map(table -> table.checks().size()).orElse(0))
                .with("relhasrules", row -> row.object() instanceof ViewDefinition)
                .lookUp("relhastriggers", RelationTables::hasReferences)
                .lookUp("relrowsecurity", (reader, row) -> row.has(reader, Protection.Option.ROW_SECURITY))
                .lookUp("relforcerowsecurity", (reader, row) -> row.has(reader, Protection.Option.FORCE_ROW_SECURITY))
                .lookUp("relispopulated", RelationTables::isPopulated)
                .with(
                        "relreplident",
                        row -> row.kind() == ClassRow.Kind.TABLE || row.kind() == ClassRow.Kind.MATERIALIZED_VIEW
                                ? "d"
                                : "n")
                .lookUp(
                        "relacl",
                        (reader, row) -> row.own()
                                .map(own -> Acls.of(reader, reader.protection(own)))
                                .orElse(null))
                .lookUp(
                        "reloptions",
                        (reader, row) -> row.has(reader, Protection.Option.SECURITY_INVOKER)
                                ? List.of("security_invoker=true")
                                : null);
    }

    private static Filling<ClassRow> listing(String name, String prefix, ClassRow.Kind kind) {
        return new Filling<ClassRow>(name, (reader, focus) -> ClassRow.all(reader, focus, kind))
                .keys(prefix + "name")
                .with("schemaname", ClassRow::schema)
                .with(prefix + "name", ClassRow::name)
                .lookUp(prefix + "owner", (reader, row) -> row.owner(reader));
    }

    /** Nothing counts scans or changes, so those columns are NULL. */
    private static Filling<ClassRow> statistics(String name) {
        return new Filling<ClassRow>(
                        name,
                        (reader, focus) -> ClassRow.all(reader, focus)
                                .filter(row -> row.object() != null
                                        && (row.kind() == ClassRow.Kind.TABLE
                                                || row.kind() == ClassRow.Kind.MATERIALIZED_VIEW)))
                .keys("relid", "relname")
                .with("relid", ClassRow::oid)
                .with("schemaname", ClassRow::schema)
                .with("relname", ClassRow::name)
                .lookUp(
                        "n_live_tup",
                        (reader, row) ->
                                data(reader, row).map(TableData::rowCount).orElse(null));
    }

    private static Optional<TableData> data(Reader reader, ClassRow row) {
        return row.own().flatMap(reader::data);
    }

    /** PostgreSQL keeps foreign keys by triggers, and its clients look for those keys only where there are triggers. */
    private static boolean hasReferences(Reader reader, ClassRow row) {
        return row.table()
                .filter(table -> !table.foreignKeys().isEmpty()
                        || reader.whole().referencesTo(table.id()).stream()
                                .anyMatch(reference ->
                                        reader.viewpoint().visibility().shows(reference.child())))
                .isPresent();
    }

    private static boolean isPopulated(Reader reader, ClassRow row) {
        return row.own()
                .flatMap(own -> Materialization.of(own.id(), reader.whole()))
                .map(stored -> stored.isRollup() || stored.isFilled())
                .orElse(true);
    }

    private static @Nullable String query(Reader reader, ClassRow row) {
        return row.object() instanceof ViewDefinition view ? new Definitions(reader).query(view) : null;
    }
}
