package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Adds the elements of {@code CREATE TABLE} or {@code ALTER TABLE} to a definition, and checks them. */
public final class TableBuilder {

    private final Execution execution;
    private final ConstraintNames constraintNames;
    private TableDefinition table;

    private TableBuilder(Execution execution, TableDefinition table) {
        this.execution = execution;
        this.constraintNames = new ConstraintNames(execution.catalog(), Dependencies.nameOf(table));
        this.table = table;
    }

    /** Adds a new table to the transaction's catalog. */
    public static TableDefinition create(
            Execution execution, QualifiedName written, boolean temporary, List<TableElement> elements) {
        if (temporary) {
            String schema = execution.session().temporarySchema();
            execution.changeCatalog(
                    catalog -> catalog.findSchema(schema).isPresent() ? catalog : catalog.withSchema(schema));
        }
        RelationName name = execution.names().unused(written, temporary);
        TableDefinition empty = new TableDefinition(
                execution.store().newTableId(),
                name.schema(),
                name.name(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null);
        TableDefinition table = extend(execution, empty, elements);
        execution.changeCatalog(catalog -> catalog.withTable(table));
        return table;
    }

    static TableDefinition extend(Execution execution, TableDefinition table, List<TableElement> elements) {
        TableBuilder builder = new TableBuilder(execution, table);
        builder.addColumns(ofKind(TableElement.Column.class, elements));
        ofKind(TableElement.Key.class, elements).forEach(builder::addKey);
        ofKind(TableElement.ForeignKey.class, elements).forEach(builder::addForeignKey);
        ofKind(TableElement.Check.class, elements).forEach(builder::addCheck);
        ofKind(TableElement.Order.class, elements).forEach(builder::setOrder);
        return builder.table;
    }

    /** Checks a column's default, and gives the column as it is to be stored. */
    static ColumnDefinition defineDefault(Execution execution, ColumnDefinition column) {
        String sql = column.defaultSql();
        return sql == null
                ? column
                : column.withDefaultSql(validated(
                        "DEFAULT " + sql,
                        () -> execution
                                .planner()
                                .defineDefault(
                                        column, sql, execution.evaluation().timeZone())));
    }

    /** Checks a condition, and gives its text as it is to be stored. */
    static String defineCheck(Execution execution, TableDefinition table, String sql) {
        return validated(
                "CHECK (" + sql + ")",
                () -> execution
                        .planner()
                        .defineCheck(table, sql, execution.evaluation().timeZone()));
    }

    /** A table's primary key, unique keys and unique indexes on exactly these columns, in any order. */
    static List<KeyDefinition> keysOn(TableDefinition table, List<Integer> columnIds) {
        return table.keys().stream()
                .filter(key -> key.kind() != KeyDefinition.Kind.INDEX)
                .filter(key -> Set.copyOf(key.columnIds()).equals(Set.copyOf(columnIds)))
                .toList();
    }

    private static <E extends TableElement> List<E> ofKind(Class<E> kind, List<TableElement> elements) {
        return elements.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private void addColumns(List<TableElement.Column> elements) {
        List<ColumnDefinition> columns = new ArrayList<>(table.columns());
        Limit.COLUMNS.check((long) columns.size() + elements.size());
        int id = table.nextColumnId();
        for (TableElement.Column element : elements) {
            boolean nullable = element.nullable() && element.identity() == null;
            ColumnDefinition column = new ColumnDefinition(
                    id++,
                    element.name(),
                    element.type(),
                    nullable,
                    element.defaultSql(),
                    null,
                    element.identity(),
                    null);
            columns.add(defineDefault(execution, column));
        }
        Names.requireDistinct(columns.stream().map(ColumnDefinition::name).toList());
        table = table.withColumns(columns);
    }

    private void setOrder(TableElement.Order order) {
        table = table.withSortColumns(ids(Names.columns(table, order.columns())));
    }

    private void addKey(TableElement.Key key) {
        List<Integer> ids = ids(Names.columns(table, key.columns()));
        if (key.primary()) {
            if (primaryKey(table).isPresent()) {
                throw invalid("table \"%s\" can have only one primary key".formatted(table.name()));
            }
            table = table.withColumns(table.columns().stream()
                    .map(column -> ids.contains(column.id()) ? column.withNullable(false) : column)
                    .toList());
        }
        String name = key.primary()
                ? constraintNames.claimForKey(key.name(), List.of(), "pkey")
                : constraintNames.claimForKey(key.name(), key.columns(), "key");
        KeyDefinition.Kind kind = key.primary() ? KeyDefinition.Kind.PRIMARY_KEY : KeyDefinition.Kind.UNIQUE;
        table = table.withKeys(plus(table.keys(), new KeyDefinition(name, kind, ids, key.enforced())));
    }

    private void addForeignKey(TableElement.ForeignKey key) {
        Names names = execution.names();
        boolean toItself = Names.same(key.parent().name(), table.name())
                && names.searchPath(key.parent()).stream().anyMatch(schema -> Names.same(schema, table.schema()));
        TableDefinition parent = toItself ? table : names.table(key.parent());
        if (SearchPath.isTemporary(parent.schema()) != SearchPath.isTemporary(table.schema())) {
            throw invalid("a foreign key cannot join a temporary table and a permanent one");
        }
        List<ColumnDefinition> columns = Names.columns(table, key.columns());
        List<Integer> parentIds = referredColumns(parent, key);
        if (parentIds.size() != columns.size()) {
            throw invalidForeignKey(
                    "the foreign key has %d columns, but refers to %d".formatted(columns.size(), parentIds.size()));
        }
        for (int i = 0; i < columns.size(); i++) {
            requireComparable(columns.get(i), parent.column(parentIds.get(i)));
        }
        String name = constraintNames.claim(key.name(), key.columns(), "fkey");
        table = table.withForeignKeys(plus(
                table.foreignKeys(),
                new ForeignKeyDefinition(name, ids(columns), parent.id(), parentIds, key.onDelete(), key.enforced())));
    }

    private static List<Integer> referredColumns(TableDefinition parent, TableElement.ForeignKey key) {
        List<Integer> ids = key.parentColumns().isEmpty()
                ? primaryKey(parent)
                        .orElseThrow(() -> invalidForeignKey(
                                "table \"%s\" has no primary key to refer to".formatted(parent.name())))
                        .columnIds()
                : ids(Names.columns(parent, key.parentColumns()));
        List<KeyDefinition> matching = keysOn(parent, ids);
        if (matching.isEmpty()) {
            throw invalidForeignKey("table \"%s\" has no primary key, unique key or unique index on (%s)"
                    .formatted(parent.name(), String.join(", ", key.parentColumns())));
        }
        if (key.enforced() && matching.stream().noneMatch(KeyDefinition::enforced)) {
            throw invalidForeignKey(
                    "the key of table \"%s\" is NOT ENFORCED, so the foreign key must be too".formatted(parent.name()));
        }
        return ids;
    }

    /** Keys are matched by their stored form, so equal values must have equal forms, or one side is a NUMERIC. */
    private static void requireComparable(ColumnDefinition column, ColumnDefinition parentColumn) {
        DataType own = column.type();
        DataType other = parentColumn.type();
        boolean sameFamily = own.kind() == other.kind()
                || (own.kind().isExact() && other.kind().isExact())
                || (own.kind().isText() && other.kind().isText());
        boolean converts = own.kind().isExactAtAnyScale()
                && other.kind().isExactAtAnyScale()
                && (own.kind() == TypeKind.NUMERIC || other.kind() == TypeKind.NUMERIC);
        if (!converts && (!sameFamily || own.layout() != other.layout() || own.scale() != other.scale())) {
            throw new AsterismException(
                    SqlState.DATATYPE_MISMATCH,
                    "column \"%s\" of type %s cannot refer to column \"%s\" of type %s"
                            .formatted(column.name(), own, parentColumn.name(), other));
        }
    }

    private void addCheck(TableElement.Check element) {
        String sql = defineCheck(execution, table, element.sql());
        Expression condition = execution.planner().checkCondition(table, new CheckDefinition("", sql));
        BitSet read = Expressions.channels(condition);
        List<String> soleColumn = read.cardinality() == 1
                ? List.of(table.columns().get(read.nextSetBit(0)).name())
                : List.of();
        String name = constraintNames.claim(element.name(), soleColumn, "check");
        table = table.withChecks(plus(table.checks(), new CheckDefinition(name, sql)));
    }

    /** The planner sees only the clause's expression, so a position in its message needs the clause beside it. */
    private static String validated(String clause, Supplier<String> planner) {
        try {
            return planner.get();
        } catch (AsterismException failure) {
            throw new AsterismException(
                    failure.state(), "in %s: %s".formatted(ValueParser.quote(clause), failure.getMessage()), failure);
        }
    }

    static Optional<KeyDefinition> primaryKey(TableDefinition table) {
        return table.keys().stream()
                .filter(key -> key.kind() == KeyDefinition.Kind.PRIMARY_KEY)
                .findFirst();
    }

    private static List<Integer> ids(List<ColumnDefinition> columns) {
        return columns.stream().map(ColumnDefinition::id).toList();
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }

    private static AsterismException invalid(String message) {
        return new AsterismException(SqlState.INVALID_TABLE_DEFINITION, message);
    }

    private static AsterismException invalidForeignKey(String message) {
        return new AsterismException(SqlState.INVALID_FOREIGN_KEY, message);
    }
}
