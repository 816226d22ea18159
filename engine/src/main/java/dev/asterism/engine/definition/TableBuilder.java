package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.Names;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.planner.TableTexts;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.planner.statement.TableElement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the elements of {@code CREATE TABLE} or {@code ALTER TABLE} to a definition, and checks them. */
public final class TableBuilder {

    private final Execution execution;
    private final ConstraintNames constraintNames;
    private TableDefinition table;

    /** The catalog tells which names of constraints are taken. */
    private TableBuilder(Execution execution, Catalog catalog, TableDefinition table) {
        this.execution = execution;
        this.constraintNames = new ConstraintNames(catalog, Dependencies.nameOf(table));
        this.table = table;
    }

    /** Adds a new, empty table to the transaction's catalog. */
    public static TableDefinition create(
            Execution execution, QualifiedName written, boolean temporary, List<TableElement> elements) {
        RelationName name = execution.placeFor(written, temporary);
        execution.names().unused(written, temporary);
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
        execution.changeCatalog(catalog -> SequenceEditor.adopt(catalog.withTable(table), table));
        ofKind(TableElement.OnCommit.class, elements)
                .forEach(action -> EndOfTransaction.register(execution, table.id(), action));
        return table;
    }

    /**
     * Makes a table, perhaps in the place of another, and has it filled.
     *
     * @param fill returns how many rows it wrote, as this does
     */
    public static long create(
            Execution execution,
            QualifiedName written,
            boolean temporary,
            boolean orReplace,
            List<TableElement> elements,
            ToLongFunction<TableDefinition> fill) {
        if (!orReplace || !execution.names().isTaken(written, temporary)) {
            return fill.applyAsLong(create(execution, written, temporary, elements));
        }
        RelationName name = execution.placeFor(written, temporary);
        TableDefinition old = execution.names().table(new QualifiedName(name.schema(), name.name()));
        if (temporary) {
            // No view reads it, and its ON COMMIT goes by its id, so the replacement is simply another table.
            execution.changeCatalog(catalog -> Dependencies.drop(catalog, List.of(old), Cascade.of(false, execution)));
            try (Execution after = execution.withParameters(List.of())) {
                return fill.applyAsLong(create(after, written, true, elements));
            }
        }
        long[] count = {0};
        Following.replacing(execution, old, () -> {
            TableDefinition table = successor(execution, old, elements);
            TableRewriter.replace(execution, List.of(table), () -> count[0] = fill.applyAsLong(table));
        });

        return count[0];
    }

    /** A replacement keeps the table's id, and those of the columns whose names it keeps, so stars and foreign keys hold. */
    private static TableDefinition successor(Execution execution, TableDefinition old, List<TableElement> elements) {
        for (NamedObject part : execution.catalog().partsOf(old.id())) {
            if (part.definition() instanceof SequenceDefinition) {
                execution.changeCatalog(catalog -> catalog.withTable(old.withColumns(old.columns().stream()
                                .map(column -> column.withDefaultSql(null).withUses(List.of()))
                                .toList()))
                        .withoutObject(part.id()));
            }
        }
        TableDefinition empty = new TableDefinition(
                old.id(),
                old.schema(),
                old.name(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                old.nextColumnId(),
                List.of());
        return new TableBuilder(execution, execution.catalog().withoutTable(old.id()), empty).add(elements, old);
    }

    /** The caller stores the table, and has it {@linkplain SequenceEditor#adopt adopt} the sequences of new identity columns. */
    public static TableDefinition extend(Execution execution, TableDefinition table, List<TableElement> elements) {
        return new TableBuilder(execution, execution.catalog(), table).add(elements, null);
    }

    private TableDefinition add(List<TableElement> written, @Nullable TableDefinition replaced) {
        List<TableElement> elements = TableCopies.expand(written, execution);
        addColumns(ofKind(TableElement.Column.class, elements), replaced);
        ofKind(TableElement.Key.class, elements).forEach(this::addKey);
        ofKind(TableElement.Index.class, elements).forEach(this::addIndex);
        ofKind(TableElement.ForeignKey.class, elements).forEach(this::addForeignKey);
        ofKind(TableElement.Check.class, elements).forEach(this::addCheck);
        ofKind(TableElement.Order.class, elements).forEach(this::setOrder);
        return table;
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

    private void addColumns(List<TableElement.Column> elements, @Nullable TableDefinition replaced) {
        if (elements.isEmpty()) {
            return;
        }
        List<ColumnDefinition> columns = new ArrayList<>(table.columns());
        int first = columns.size();
        Limit.COLUMNS.check((long) first + elements.size());
        Map<String, Integer> kept = replaced == null ? Map.of() : replaced.positionsByName();
        int id = table.nextColumnId();
        for (TableElement.Column element : elements) {
            Integer position = kept.get(Catalog.fold(element.definition().name()));
            ColumnDefinition column = new TypeEditor(execution)
                    .resolved(element.definition())
                    .withId(
                            replaced == null || position == null
                                    ? id++
                                    : replaced.columns().get(position).id());
            columns.add(
                    element.identity() == null
                            ? column
                            : new SequenceEditor(execution).makeIdentity(table, column, element.identity()));
        }
        Names.requireDistinct(columns.stream().map(ColumnDefinition::name).toList());
        TableDefinition wider = table.withColumns(columns);
        TableTexts texts = execution.tableTexts();
        columns.subList(first, columns.size()).replaceAll(column -> texts.define(wider, column));
        table = table.withColumns(columns);
    }

    private void addIndex(TableElement.Index index) {
        List<Integer> ids = ids(Names.columns(table, index.columns()));
        String name = constraintNames.claimForKey(index.name(), index.columns(), "idx");
        String where = index.whereSql();
        KeyDefinition key = where == null
                ? new KeyDefinition(
                        name, index.unique() ? KeyDefinition.Kind.UNIQUE_INDEX : KeyDefinition.Kind.INDEX, ids, true)
                : new KeyDefinition(
                        name,
                        KeyDefinition.Kind.INDEX,
                        ids,
                        true,
                        new KeyDefinition.Partial(where, List.of(), index.unique()));
        table = table.withKeys(plus(table.keys(), execution.tableTexts().define(table, key)));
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
        if (!toItself) {
            execution.guard().requireUsage(parent.schema());
            execution.guard().require(parent, Privilege.REFERENCES, parentIds);
        }
        if (parentIds.size() != columns.size()) {
            throw invalidForeignKey(
                    "the foreign key has %d columns, but refers to %d".formatted(columns.size(), parentIds.size()));
        }
        for (int i = 0; i < columns.size(); i++) {
            requireComparable(columns.get(i), parent.column(parentIds.get(i)));
        }
        boolean rewrites = key.onUpdate() != ForeignKeyDefinition.Action.RESTRICT
                || key.onDelete() == ForeignKeyDefinition.Action.SET_NULL
                || key.onDelete() == ForeignKeyDefinition.Action.SET_DEFAULT;
        if (rewrites && columns.stream().anyMatch(column -> column.generatedSql() != null)) {
            throw new AsterismException(
                    SqlState.SYNTAX_ERROR, "a foreign key's action cannot change a generated column");
        }
        String name = constraintNames.claim(key.name(), key.columns(), "fkey");
        table = table.withForeignKeys(plus(
                table.foreignKeys(),
                new ForeignKeyDefinition(
                        name, ids(columns), parent.id(), parentIds, key.onDelete(), key.onUpdate(), key.enforced())));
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
        CheckDefinition check = execution.tableTexts().define(table, new CheckDefinition("", element.sql()));
        Expression condition = execution.tableTexts().condition(table, check.sql());
        BitSet read = Expressions.channels(condition);
        List<String> soleColumn = read.cardinality() == 1
                ? List.of(table.columns().get(read.nextSetBit(0)).name())
                : List.of();
        String name = constraintNames.claim(element.name(), soleColumn, "check");
        table = table.withChecks(plus(table.checks(), new CheckDefinition(name, check.sql(), check.uses())));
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
