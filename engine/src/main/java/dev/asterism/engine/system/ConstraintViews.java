package dev.asterism.engine.system;

import dev.asterism.planner.bind.PortableText;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of {@code information_schema} that describe constraints and indexes. */
public final class ConstraintViews {
    /** Something that a table has. */
    private record Part<T>(TableDefinition table, String name, T definition) {
        String schema() {
            return table.schema();
        }

        String tableName() {
            return table.name();
        }
    }

    private record Constraint(String type, boolean enforced) {}

    /** A column of a key. One of a foreign key also has a position in the key that it refers to. */
    private record KeyColumn(
            String name, int position, @Nullable Integer parentPosition) {}

    private record Link(ForeignKeyDefinition foreignKey, TableDefinition parent, KeyDefinition parentKey) {}

    /** A column that a key is on, that a check reads, or that a foreign key refers to. */
    private record UsedColumn(TableDefinition table, String name) {}

    private record IndexColumn(KeyDefinition index, String name, int position) {}

    private ConstraintViews() {}

    static List<SystemView<?>> all() {
        return List.of(
                tableConstraints(),
                keyColumnUsage(),
                referentialConstraints(),
                checkConstraints(),
                constraintColumnUsage(),
                indexColumns());
    }

    private static SystemView<Part<Constraint>> tableConstraints() {
        return constraintView("table_constraints", (table, catalog) -> constraints(table))
                .fullName("table", Part::schema, Part::tableName)
                .keys("table_name")
                .text("constraint_type", part -> part.definition().type())
                .yesOrNo("is_deferrable", part -> false)
                .yesOrNo("initially_deferred", part -> false)
                .yesOrNo("enforced", part -> part.definition().enforced())
                .text("nulls_distinct", part -> part.definition().type().equals("UNIQUE") ? "YES" : null);
    }

    private static SystemView<Part<KeyColumn>> keyColumnUsage() {
        return constraintView("key_column_usage", ConstraintViews::keyColumns)
                .fullName("table", Part::schema, Part::tableName)
                .keys("table_name")
                .text("column_name", part -> part.definition().name())
                .integer("ordinal_position", part -> part.definition().position())
                .integer(
                        "position_in_unique_constraint",
                        part -> part.definition().parentPosition());
    }

    private static SystemView<Part<Link>> referentialConstraints() {
        return constraintView("referential_constraints", ConstraintViews::links)
                .fullName(
                        "unique_constraint",
                        part -> part.definition().parent().schema(),
                        part -> part.definition().parentKey().name())
                .key("unique_constraint_name", Focus.Key.PARENT)
                .text("match_option", part -> "NONE")
                .text(
                        "update_rule",
                        part -> part.definition().foreignKey().onUpdate().sql())
                .text(
                        "delete_rule",
                        part -> part.definition().foreignKey().onDelete().sql())
                .text("table_name", Part::tableName)
                .keys("table_name");
    }

    private static SystemView<Part<CheckDefinition>> checkConstraints() {
        return constraintView("check_constraints", (table, catalog) -> checks(table))
                .text("check_clause", part -> part.definition().sql())
                .text("table_name", Part::tableName)
                .keys("table_name");
    }

    private static SystemView<Part<UsedColumn>> constraintColumnUsage() {
        return constraintView("constraint_column_usage", ConstraintViews::usedColumns)
                .fullName(
                        "table",
                        part -> part.definition().table().schema(),
                        part -> part.definition().table().name())
                .text("column_name", part -> part.definition().name());
    }

    /** The standard has no view of indexes, so this one is Asterism's own. */
    private static SystemView<Part<IndexColumn>> indexColumns() {
        return ofTables("index_columns", (table, catalog) -> indexedColumns(table))
                .fullName("table", Part::schema, Part::tableName)
                .keys("table_name")
                .text("index_name", Part::name)
                .keys("index_name")
                .yesOrNo("is_unique", part -> part.definition().index().rejectsDuplicates())
                .text("column_name", part -> part.definition().name())
                .integer("ordinal_position", part -> part.definition().position());
    }

    /** The key that a foreign key refers to. */
    public static KeyDefinition parentKey(ForeignKeyDefinition key, TableDefinition parent) {
        return parent.keys().stream()
                .filter(candidate -> candidate.kind() != KeyDefinition.Kind.INDEX)
                .filter(candidate -> Set.copyOf(candidate.columnIds()).equals(Set.copyOf(key.parentColumnIds())))
                .findFirst()
                .orElseThrow();
    }

    private static <T> SystemView<Part<T>> constraintView(
            String name, BiFunction<TableDefinition, Catalog, Stream<Part<T>>> parts) {
        return ofTables(name, parts)
                .fullName("constraint", Part::schema, Part::name)
                .keys("constraint_name");
    }

    private static <T> SystemView<Part<T>> ofTables(
            String name, BiFunction<TableDefinition, Catalog, Stream<Part<T>>> parts) {
        return SystemView.focused(
                name,
                (viewpoint, focus) -> viewpoint
                        .tables(focus)
                        .flatMap(
                                table -> parts.apply(table, viewpoint.snapshot().catalog())));
    }

    private static Stream<Part<Constraint>> constraints(TableDefinition table) {
        List<Part<Constraint>> parts = new ArrayList<>();
        for (KeyDefinition key : declaredKeys(table)) {
            parts.add(new Part<>(
                    table, key.name(), new Constraint(key.kind().name().replace('_', ' '), key.enforced())));
        }
        for (ForeignKeyDefinition key : table.foreignKeys()) {
            parts.add(new Part<>(table, key.name(), new Constraint("FOREIGN KEY", key.enforced())));
        }
        table.checks().forEach(check -> parts.add(new Part<>(table, check.name(), new Constraint("CHECK", true))));
        return parts.stream();
    }

    private static Stream<Part<KeyColumn>> keyColumns(TableDefinition table, Catalog catalog) {
        List<Part<KeyColumn>> parts = new ArrayList<>();
        for (KeyDefinition key : declaredKeys(table)) {
            for (int i = 0; i < key.columnIds().size(); i++) {
                parts.add(new Part<>(
                        table,
                        key.name(),
                        new KeyColumn(table.column(key.columnIds().get(i)).name(), i + 1, null)));
            }
        }
        for (Part<Link> link : links(table, catalog).toList()) {
            ForeignKeyDefinition key = link.definition().foreignKey();
            for (int i = 0; i < key.columnIds().size(); i++) {
                String name = table.column(key.columnIds().get(i)).name();
                int parentPosition = link.definition()
                                .parentKey()
                                .columnIds()
                                .indexOf(key.parentColumnIds().get(i))
                        + 1;
                parts.add(new Part<>(table, key.name(), new KeyColumn(name, i + 1, parentPosition)));
            }
        }
        return parts.stream();
    }

    private static Stream<Part<UsedColumn>> usedColumns(TableDefinition table, Catalog catalog) {
        List<Part<UsedColumn>> parts = new ArrayList<>();
        for (KeyDefinition key : declaredKeys(table)) {
            key.columnIds()
                    .forEach(id -> parts.add(new Part<>(
                            table,
                            key.name(),
                            new UsedColumn(table, table.column(id).name()))));
        }
        for (ForeignKeyDefinition key : table.foreignKeys()) {
            TableDefinition parent = catalog.table(key.parentTableId());
            key.parentColumnIds()
                    .forEach(id -> parts.add(new Part<>(
                            table,
                            key.name(),
                            new UsedColumn(parent, parent.column(id).name()))));
        }
        for (CheckDefinition check : table.checks()) {
            PortableText.columnsIn(check.sql(), table.columns())
                    .forEach(
                            column -> parts.add(new Part<>(table, check.name(), new UsedColumn(table, column.name()))));
        }
        return parts.stream();
    }

    private static Stream<Part<Link>> links(TableDefinition table, Catalog catalog) {
        return table.foreignKeys().stream().map(key -> {
            TableDefinition parent = catalog.table(key.parentTableId());
            return new Part<>(table, key.name(), new Link(key, parent, parentKey(key, parent)));
        });
    }

    private static Stream<Part<CheckDefinition>> checks(TableDefinition table) {
        return table.checks().stream().map(check -> new Part<>(table, check.name(), check));
    }

    private static Stream<Part<IndexColumn>> indexedColumns(TableDefinition table) {
        return table.keys().stream()
                .filter(KeyDefinition::isIndexed)
                .flatMap(key -> IntStream.range(0, key.columnIds().size())
                        .mapToObj(i -> new Part<>(
                                table,
                                key.name(),
                                new IndexColumn(
                                        key,
                                        table.column(key.columnIds().get(i)).name(),
                                        i + 1))));
    }

    private static List<KeyDefinition> declaredKeys(TableDefinition table) {
        return table.keys().stream().filter(KeyDefinition::isConstraint).toList();
    }
}
