package dev.asterism.engine.pgcatalog;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.engine.system.Focus;
import dev.asterism.engine.system.SystemView;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.privilege.Protection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_class}: a table, a view, a sequence or an index.
 *
 * @param object for an index, its table; null for a relation of the system's
 */
record ClassRow(
        long oid,
        String schema,
        String name,
        Kind kind,
        List<ColumnDefinition> columns,
        @Nullable Identified object,
        @Nullable KeyDefinition index) {
    private static final Supplier<List<ClassRow>> OF_SYSTEM = Suppliers.memoize(ClassRow::ofSystem);

    /** Each with its letter in {@code relkind}. */
    enum Kind {
        TABLE("r"),
        ATTACHED_TABLE("f"),
        VIEW("v"),
        MATERIALIZED_VIEW("m"),
        SEQUENCE("S"),
        INDEX("i");

        final String letter;

        Kind(String letter) {
            this.letter = letter;
        }
    }

    static Stream<ClassRow> all(Reader reader, Focus focus) {
        return Stream.concat(
                reader.objects(focus).flatMap(object -> of(reader, object)),
                OF_SYSTEM.get().stream().filter(row -> focus.takes(row.oid(), row.name())));
    }

    static Stream<ClassRow> all(Reader reader, Focus focus, Kind kind) {
        return all(reader, focus).filter(row -> row.kind() == kind);
    }

    static Optional<ClassRow> find(Reader reader, long oid) {
        return all(reader, Focus.on(oid)).filter(row -> row.oid() == oid).findFirst();
    }

    static Stream<ClassRow> of(Reader reader, Identified object) {
        if (object instanceof TableDefinition table) {
            Kind kind = reader.isAttached(table) ? Kind.ATTACHED_TABLE : Kind.TABLE;
            return Stream.concat(Stream.of(of(reader, table, kind, table.columns())), indexes(reader, table));
        }
        if (object instanceof ViewDefinition view) {
            return reader.indexed(view)
                    .map(table -> Stream.concat(
                            Stream.of(of(reader, view, Kind.MATERIALIZED_VIEW, view.columns())),
                            indexes(reader, table)))
                    .orElseGet(() -> Stream.of(of(reader, view, Kind.VIEW, view.columns())));
        }
        return ((NamedObject) object).definition() instanceof SequenceDefinition
                ? Stream.of(of(reader, object, Kind.SEQUENCE, SystemTable.SEQUENCE_COLUMNS))
                : Stream.empty();
    }

    /** A key that is not enforced is listed with an index too, since clients learn of keys by their indexes. */
    private static Stream<ClassRow> indexes(Reader reader, TableDefinition table) {
        return table.keys().stream()
                .map(key -> new ClassRow(
                        reader.oid(PartOids.Kind.INDEX, table, key.name()),
                        table.schema(),
                        key.name(),
                        Kind.INDEX,
                        Lists.transform(key.columnIds(), table::column),
                        table,
                        key));
    }

    private static ClassRow of(Reader reader, Identified object, Kind kind, List<ColumnDefinition> columns) {
        return new ClassRow(reader.oid(object), object.schema(), object.name(), kind, columns, object, null);
    }

    private static List<ClassRow> ofSystem() {
        List<ClassRow> rows = new ArrayList<>();
        for (SystemTable table : SystemSchemas.ALL.in(SystemTables.PG_CATALOG).values()) {
            rows.add(new ClassRow(
                    table.oid(),
                    table.schema(),
                    table.name(),
                    Shape.of(table.name()).isView() ? Kind.VIEW : Kind.TABLE,
                    table.columns(),
                    null,
                    null));
        }
        for (SystemTable view : SystemSchemas.ALL.in(SystemView.SCHEMA).values()) {
            rows.add(new ClassRow(
                    Reader.INFORMATION_SCHEMA + rows.size(),
                    view.schema(),
                    view.name(),
                    Kind.VIEW,
                    view.columns(),
                    null,
                    null));
        }
        return List.copyOf(rows);
    }

    /** The table, view or sequence that it is; empty for an index, and for a relation of the system's. */
    Optional<Identified> own() {
        return Optional.ofNullable(index == null ? object : null);
    }

    Optional<TableDefinition> table() {
        return own().filter(TableDefinition.class::isInstance).map(TableDefinition.class::cast);
    }

    String owner(Reader reader) {
        return object == null ? Protection.ADMIN : reader.protection(object).owner();
    }

    boolean has(Reader reader, Protection.Option option) {
        return own().filter(own -> reader.protection(own).has(option)).isPresent();
    }

    static boolean hasIndex(Reader reader, ClassRow row) {
        return row.own()
                .flatMap(reader::indexed)
                .filter(table -> !table.keys().isEmpty())
                .isPresent();
    }
}
