package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** An enforced foreign key between two tables of one state, with its columns in the order of the parent's index. */
public record Link(
        String name, TableState child, List<Integer> childColumnIds, TableState parent, List<Integer> parentColumnIds) {
    public static Link of(DatabaseState state, long childId, ForeignKeyDefinition foreignKey) {
        TableState parent = state.table(foreignKey.parentTableId());
        List<Integer> keyColumnIds =
                parentKey(parent.definition(), foreignKey).orElseThrow().columnIds();
        List<Integer> childColumnIds = keyColumnIds.stream()
                .map(id ->
                        foreignKey.columnIds().get(foreignKey.parentColumnIds().indexOf(id)))
                .toList();
        return new Link(foreignKey.name(), state.table(childId), childColumnIds, parent, keyColumnIds);
    }

    /** Whether the child's columns hold exactly what the parent's do, which a VARCHAR that refers to a CHAR need not. */
    boolean isStoredAsParent() {
        return IntStream.range(0, childColumnIds.size())
                .noneMatch(key -> ignoresTrailingSpaces(key) || changesScale(key));
    }

    /** Values of the child's columns, as the parent stores them. */
    List<FlatVector> asParentValues(List<FlatVector> references) {
        return IntStream.range(0, references.size())
                .mapToObj(key -> ignoresTrailingSpaces(key)
                        ? asChar((BytesVector) references.get(key))
                        : changesScale(key) ? asParentNumbers(references, key) : references.get(key))
                .toList();
    }

    private DataType childType(int key) {
        return child.definition().column(childColumnIds.get(key)).type();
    }

    private DataType parentType(int key) {
        return parent.definition().column(parentColumnIds.get(key)).type();
    }

    private boolean changesScale(int key) {
        return (childType(key).kind() == TypeKind.NUMERIC) != (parentType(key).kind() == TypeKind.NUMERIC);
    }

    /** A number that the parent's column cannot hold has no parent, unless a NULL in another column excuses the row. */
    private FlatVector asParentNumbers(List<FlatVector> references, int key) {
        DataType type = parentType(key);
        VectorBuilder out = new VectorBuilder(type.layout(), references.get(key).size());
        for (int row = 0; row < references.get(key).size(); row++) {
            Object value =
                    HashIndex.hasNull(references, row) ? null : Values.read(childType(key), references.get(key), row);
            Object held = value == null ? null : Values.exactly(value, type);
            if (value != null && held == null) {
                throw Violations.missingParent(this, references, row);
            }
            Values.append(type, held, out);
        }
        return out.build();
    }

    private boolean ignoresTrailingSpaces(int key) {
        return parentType(key).kind() == TypeKind.CHAR && childType(key).kind() == TypeKind.VARCHAR;
    }

    private static FlatVector asChar(BytesVector texts) {
        int[] offsets = texts.offsets();
        VectorBuilder out = new VectorBuilder(Layout.BYTES, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            if (texts.isNull(row)) {
                out.appendNull();
            } else {
                out.appendBytes(
                        texts.data(),
                        offsets[row],
                        Utf8.withoutTrailingSpaces(texts.data(), offsets[row], offsets[row + 1]));
            }
        }
        return out.build();
    }

    /** An empty vector for each column of the parent's key. */
    List<VectorBuilder> newParentBuilders() {
        return parent.types(parentColumnIds).stream()
                .map(type -> new VectorBuilder(type.layout(), 0))
                .toList();
    }

    static Optional<KeyDefinition> parentKey(TableDefinition parent, ForeignKeyDefinition foreignKey) {
        List<Integer> wanted = foreignKey.parentColumnIds();
        return parent.keys().stream()
                .filter(key -> key.rejectsDuplicates()
                        && key.columnIds().size() == wanted.size()
                        && Set.copyOf(key.columnIds()).equals(Set.copyOf(wanted)))
                .findFirst();
    }
}
