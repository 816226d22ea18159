package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What must hold of the definitions for the store to keep their rows and enforce their constraints. */
public final class CatalogRules {
    private CatalogRules() {}

    /** Checks a catalog that is to follow another, which decides only how a failure is put. */
    public static void check(Catalog before, Catalog catalog) {
        catalog.schemas().forEach(CatalogRules::checkName);
        for (ViewDefinition view : catalog.views()) {
            checkName(view.name());
            checkSchema(catalog, view.schema());
            checkStar(catalog, view);
        }
        checkObjects(before, catalog);
        List<Long> changed = catalog.tablesChangedSince(before);
        for (long id : changed) {
            catalog.findTable(id).ifPresent(table -> checkTable(before, catalog, table));
        }
        for (long id : changed) {
            for (Catalog.Reference reference : catalog.referencesTo(id)) {
                checkForeignKey(catalog, reference.child(), reference.foreignKey(), false);
            }
        }
    }

    private static void checkObjects(Catalog before, Catalog catalog) {
        Set<Long> dropped = new HashSet<>();
        for (Identified old : before.definedSince(catalog)) {
            if (catalog.find(old.id()).isEmpty()) {
                dropped.add(old.id());
            }
            catalog.partsOf(old.id()).forEach(part -> checkWhole(catalog, part));
        }
        for (long id : catalog.objectsChangedSince(before)) {
            catalog.findObject(id).ifPresent(object -> {
                checkName(object.name());
                checkSchema(catalog, object.schema());
                checkWhole(catalog, object);
            });
        }
        if (dropped.isEmpty()) {
            return;
        }
        // Only a named object can use a table or a view, so dropping those looks at no other table.
        boolean dropsObject =
                dropped.stream().anyMatch(id -> before.findObject(id).isPresent());
        for (Identified user : dropsObject ? catalog.all().toList() : catalog.objects()) {
            user.uses().stream()
                    .filter(dropped::contains)
                    .findFirst()
                    .flatMap(before::find)
                    .ifPresent(used -> {
                        throw needed(used.describe(), user);
                    });
        }
    }

    private static void checkWhole(Catalog catalog, NamedObject part) {
        NamedObject.Whole whole = part.partOf();
        if (whole != null
                && catalog.find(whole.id())
                        .filter(found -> whole.columnId() == null
                                || (found instanceof TableDefinition table && table.position(whole.columnId()) >= 0))
                        .isEmpty()) {
            throw needed("its owner", part);
        }
    }

    private static AsterismException needed(String dropped, Identified user) {
        return new AsterismException(
                SqlState.DEPENDENT_OBJECTS_EXIST,
                "cannot drop %s because %s depends on it".formatted(dropped, user.describe()));
    }

    private static void checkTable(Catalog before, Catalog catalog, TableDefinition table) {
        checkSchema(catalog, table.schema());
        checkName(table.name());
        checkColumns(table);
        if (table.uses().stream().anyMatch(id -> catalog.find(id).isEmpty())) {
            throw needed("a sequence or a function", table);
        }
        List<ForeignKeyDefinition> old =
                before.findTable(table.id()).map(TableDefinition::foreignKeys).orElse(List.of());
        for (ForeignKeyDefinition foreignKey : table.foreignKeys()) {
            checkForeignKey(catalog, table, foreignKey, !old.contains(foreignKey));
        }
    }

    private static void checkSchema(Catalog catalog, String schema) {
        catalog.findAttachment(schema).ifPresent(attachment -> {
            throw attachment.readOnly();
        });
    }

    /** Half a surrogate pair is stored as a question mark, so after a restart two names could be one. */
    private static void checkName(String name) {
        if (name.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new AsterismException(
                    SqlState.INVALID_ENCODING, "the name \"%s\" is not valid Unicode".formatted(name));
        }
    }

    /** A star's relations stay many-to-one, whatever transactions commit side by side. */
    private static void checkStar(Catalog catalog, ViewDefinition view) {
        StarDefinition star = view.star();
        if (star == null) {
            return;
        }
        catalog.table(star.factTableId());
        for (StarDefinition.Relation relation : star.relations()) {
            if (!relation.isToOne(catalog.table(relation.tableId()))) {
                throw new AsterismException(
                        SqlState.DEPENDENT_OBJECTS_EXIST,
                        "cannot drop the key that relation \"%s\" of %s depends on"
                                .formatted(relation.role(), view.describe()));
            }
        }
    }

    private static void checkColumns(TableDefinition table) {
        for (ColumnDefinition column : table.columns()) {
            if (column.type().holds(TypeKind.NULL) || column.type().holds(TypeKind.ROW)) {
                throw AsterismException.unsupported(
                        "storing type %s, as in column \"%s\",".formatted(column.type(), column.name()));
            }
        }
        if (table.columns().isEmpty()) {
            throw AsterismException.unsupported("a table without columns");
        }
        for (KeyDefinition key : table.keys()) {
            if (!hasColumns(table, key.columnIds())) {
                throw needed(key.name(), table, "a column");
            }
            if (key.columnIds().stream()
                    .anyMatch(
                            id -> table.columns().get(table.position(id)).type().holds(TypeKind.JSON))) {
                throw new AsterismException(
                        SqlState.UNDEFINED_OBJECT, "type JSON has no order for a key or an index; use JSONB");
            }
        }
    }

    private static void checkForeignKey(
            Catalog catalog, TableDefinition child, ForeignKeyDefinition foreignKey, boolean isNew) {
        TableDefinition parent = catalog.findTable(foreignKey.parentTableId())
                .orElseThrow(() -> needed(foreignKey.name(), child, "a table"));
        if (!hasColumns(child, foreignKey.columnIds()) || !hasColumns(parent, foreignKey.parentColumnIds())) {
            throw needed(foreignKey.name(), child, "a column");
        }
        if (!foreignKey.enforced()) {
            return;
        }
        if (Link.parentKey(parent, foreignKey).isEmpty()
                || foreignKey.columnIds().size() != foreignKey.parentColumnIds().size()) {
            throw isNew
                    ? new AsterismException(
                            SqlState.INVALID_FOREIGN_KEY,
                            "foreign key \"%s\" matches no enforced primary or unique key of table \"%s\""
                                    .formatted(foreignKey.name(), parent.name()))
                    : needed(foreignKey.name(), child, "a key");
        }
        for (int key = 0; key < foreignKey.columnIds().size(); key++) {
            ColumnDefinition from = child.column(foreignKey.columnIds().get(key));
            ColumnDefinition to = parent.column(foreignKey.parentColumnIds().get(key));
            if (!canBeMatched(from.type(), to.type())) {
                throw new AsterismException(
                        SqlState.DATATYPE_MISMATCH,
                        "foreign key \"%s\" cannot match column \"%s\" of type %s to \"%s\" of type %s: give them one type"
                                .formatted(foreignKey.name(), from.name(), from.type(), to.name(), to.type()));
            }
        }
    }

    /** Whether values of one type can be looked up among the keys of another. */
    private static boolean canBeMatched(DataType one, DataType other) {
        TypeKind kind = one.kind();
        if (kind == TypeKind.ENUM) {
            return one.equals(other);
        }
        if (kind.isExact() && other.kind().isExact()) {
            return one.layout() == other.layout() && one.scale() == other.scale();
        }
        if (one instanceof ArrayType && other instanceof ArrayType) {
            return one.equals(other);
        }
        return kind == other.kind()
                || (kind.isExactAtAnyScale() && other.kind().isExactAtAnyScale())
                || (kind.isText() && other.kind().isText())
                || (kind.isFloating() && other.kind().isFloating());
    }

    private static boolean hasColumns(TableDefinition table, List<Integer> columnIds) {
        return !columnIds.isEmpty() && columnIds.stream().allMatch(id -> table.position(id) >= 0);
    }

    private static AsterismException needed(String constraint, TableDefinition table, String what) {
        return new AsterismException(
                SqlState.DEPENDENT_OBJECTS_EXIST,
                "cannot drop %s that constraint \"%s\" of table \"%s\" depends on"
                        .formatted(what, constraint, table.name()));
    }
}
