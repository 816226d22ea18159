package dev.asterism.engine.pgcatalog;

import dev.asterism.engine.oid.Oids;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.engine.system.Focus;
import dev.asterism.planner.bind.PortableText;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of constraints and indexes. */
final class ConstraintTables {
    private record Index(long oid, TableDefinition table, KeyDefinition key) {
        /** A vector with a number for each of its columns. */
        String each(ToLongFunction<ColumnDefinition> number) {
            return vector(key.columnIds().stream()
                    .map(table::column)
                    .map(number::applyAsLong)
                    .toList());
        }
    }

    private ConstraintTables() {}

    static List<Filling<?>> all() {
        return List.of(
                constraints(),
                indexes(),
                new Filling<Index>("pg_indexes", ConstraintTables::indexes)
                        .keys("tablename", "indexname")
                        .with("schemaname", index -> index.table().schema())
                        .with("tablename", index -> index.table().name())
                        .with("indexname", index -> index.key().name())
                        .lookUp(
                                "indexdef",
                                (reader, index) -> new Definitions(reader).index(index.table(), index.key(), false)),
                new Filling<Index>("pg_stat_user_indexes", ConstraintTables::indexes)
                        .keys("relid", "indexrelid", "relname", "indexrelname")
                        .lookUp("relid", (reader, index) -> reader.oid(index.table()))
                        .with("indexrelid", Index::oid)
                        .with("schemaname", index -> index.table().schema())
                        .with("relname", index -> index.table().name())
                        .with("indexrelname", index -> index.key().name()));
    }

    /** The text of an {@code int2vector} or an {@code oidvector}. */
    static String vector(List<Long> numbers) {
        return numbers.stream().map(Object::toString).collect(Collectors.joining(" "));
    }

    private static Filling<ConstraintRow> constraints() {
        return new Filling<ConstraintRow>("pg_constraint", ConstraintRow::all)
                .keys("oid", "conrelid", "contypid")
                .parentKey("confrelid")
                .with("oid", ConstraintRow::oid)
                .with("conname", ConstraintRow::name)
                .lookUp(
                        "connamespace",
                        (reader, row) -> reader.schemaOid(row.whole().schema()))
                .with("contype", ConstraintRow::type)
                .with(
                        "convalidated",
                        row -> row.foreignKey() == null || row.foreignKey().enforced())
                .lookUp(
                        "conrelid",
                        (reader, row) -> row.whole() instanceof TableDefinition ? reader.oid(row.whole()) : 0)
                .lookUp(
                        "contypid",
                        (reader, row) -> row.whole() instanceof TableDefinition ? 0 : reader.oid(row.whole()))
                .lookUp("conindid", (reader, row) -> row.indexOid(reader))
                .with(
                        "confrelid",
                        row -> row.foreignKey() == null
                                ? 0
                                : Oids.of(row.foreignKey().parentTableId()))
                .with(
                        "confupdtype",
                        row -> row.foreignKey() == null
                                ? " "
                                : letter(row.foreignKey().onUpdate()))
                .with(
                        "confdeltype",
                        row -> row.foreignKey() == null
                                ? " "
                                : letter(row.foreignKey().onDelete()))
                .with("confmatchtype", row -> row.foreignKey() == null ? " " : "s")
                .always("conislocal", true)
                .with("connoinherit", row -> row.check() == null)
                .lookUp("conkey", ConstraintTables::columnNumbers)
                .lookUp(
                        "confkey",
                        (reader, row) -> row.foreignKey() == null
                                ? null
                                : reader.numbers(
                                        row.foreignKey().parentTableId(),
                                        row.foreignKey().parentColumnIds()))
                .with(
                        "conbin",
                        row -> row.check() == null
                                ? null
                                : Definitions.condition(row.check().sql(), row.columnsOfWhole()));
    }

    private static @Nullable List<Long> columnNumbers(Reader reader, ConstraintRow row) {
        if (row.check() == null) {
            return reader.numbers(
                    row.whole().id(),
                    row.key() != null
                            ? row.key().columnIds()
                            : Objects.requireNonNull(row.foreignKey()).columnIds());
        }
        List<Integer> read = PortableText.columnsIn(row.check().sql(), row.columnsOfWhole()).stream()
                .map(ColumnDefinition::id)
                .toList();
        return read.isEmpty() ? null : reader.numbers(row.whole().id(), read);
    }

    private static String letter(ForeignKeyDefinition.Action action) {
        return switch (action) {
            case RESTRICT -> "a";
            case CASCADE -> "c";
            case SET_NULL -> "n";
            case SET_DEFAULT -> "d";
        };
    }

    private static Filling<Index> indexes() {
        return new Filling<Index>("pg_index", ConstraintTables::indexes)
                .keys("indexrelid", "indrelid")
                .with("indexrelid", Index::oid)
                .lookUp("indrelid", (reader, index) -> reader.oid(index.table()))
                .with("indnatts indnkeyatts", index -> index.key().columnIds().size())
                .with("indisunique", index -> Definitions.isUnique(index.key()))
                .with("indisprimary", index -> index.key().kind() == KeyDefinition.Kind.PRIMARY_KEY)
                .always("indimmediate indisvalid indisready indislive", true)
                .lookUp(
                        "indkey",
                        (reader, index) -> vector(
                                reader.numbers(index.table().id(), index.key().columnIds())))
                .with(
                        "indcollation",
                        index -> index.each(column -> Storage.of(column.type()).collation()))
                .with("indclass", index -> index.each(column -> DatabaseTables.OPERATOR_CLASS))
                .with("indoption", index -> index.each(column -> 0))
                .with(
                        "indpred",
                        index -> index.key().partial() == null
                                ? null
                                : Definitions.condition(
                                        index.key().partial().sql(),
                                        index.table().columns()));
    }

    private static Stream<Index> indexes(Reader reader, Focus focus) {
        return reader.objects(focus)
                .flatMap(object -> reader.indexed(object).stream())
                .flatMap(table -> table.keys().stream()
                        .map(key -> new Index(reader.oid(PartOids.Kind.INDEX, table, key.name()), table, key)));
    }
}
