package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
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
        return IntStream.range(0, childColumnIds.size()).noneMatch(this::ignoresTrailingSpaces);
    }

    /** Values of the child's columns, as the parent stores them. */
    List<FlatVector> asParentKeys(List<FlatVector> references) {
        return IntStream.range(0, references.size())
                .mapToObj(key ->
                        ignoresTrailingSpaces(key) ? asChar((BytesVector) references.get(key)) : references.get(key))
                .toList();
    }

    private boolean ignoresTrailingSpaces(int key) {
        return parent.definition().column(parentColumnIds.get(key)).type().kind() == TypeKind.CHAR
                && child.definition().column(childColumnIds.get(key)).type().kind() == TypeKind.VARCHAR;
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

    static Optional<KeyDefinition> parentKey(TableDefinition parent, ForeignKeyDefinition foreignKey) {
        List<Integer> wanted = foreignKey.parentColumnIds();
        return parent.keys().stream()
                .filter(key -> key.rejectsDuplicates()
                        && key.columnIds().size() == wanted.size()
                        && Set.copyOf(key.columnIds()).equals(Set.copyOf(wanted)))
                .findFirst();
    }
}
