package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.extent.KeySorter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableIndex;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The parent keys of one foreign key that updates have changed, each with what it became. */
public final class ChangedKeys {
    private final Catalog.Reference reference;
    private final Link link;
    private final TableIndex parents;
    private final List<VectorBuilder> before;
    private final List<VectorBuilder> after;
    private int count;

    /** The state is the one that the updated rows' ids belong to. */
    public ChangedKeys(DatabaseState state, Catalog.Reference reference) {
        this.reference = reference;
        this.link = Link.of(state, reference.child().id(), reference.foreignKey());
        this.parents = link.parent().index(link.parentColumnIds());
        this.before = link.newParentBuilders();
        this.after = link.newParentBuilders();
    }

    /** One for each enforced foreign key to a table that has an ON UPDATE action. */
    public static List<ChangedKeys> of(DatabaseState state, long parentId) {
        return state.catalog().referencesTo(parentId).stream()
                .filter(each -> each.foreignKey().enforced()
                        && each.foreignKey().onUpdate() != ForeignKeyDefinition.Action.RESTRICT)
                .map(each -> new ChangedKeys(state, each))
                .toList();
    }

    public Catalog.Reference reference() {
        return reference;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** Takes some rows' ids, and their new versions with all the table's columns. */
    public void add(long[] rowIds, Batch rows) {
        TableState parent = link.parent();
        List<FlatVector> old = link.parentColumnIds().stream()
                .map(id -> parent.fetch(id, rowIds, rows.rowCount()))
                .toList();
        List<FlatVector> now = link.parentColumnIds().stream()
                .map(id -> rows.flatColumn(parent.definition().position(id)))
                .toList();
        // Values are compared, and not their keys: children also follow a change from 1 to 1.0.
        for (int row = 0; row < rows.rowCount(); row++) {
            if (!HashIndex.hasNull(old, row)
                    && (HashIndex.hasNull(now, row) || KeySorter.compare(old, row, now, row) != 0)) {
                for (int key = 0; key < old.size(); key++) {
                    before.get(key).append(old.get(key), row);
                    after.get(key).append(now.get(key), row);
                }
                count++;
            }
        }
    }

    /**
     * Reports the child's rows that refer to a changed key, as a later state has them. Call it once.
     *
     * @return for a batch of such rows, the parent's new values, by the id of the child's column
     */
    public Function<Batch, Map<Integer, FlatVector>> findChildren(
            DatabaseState state, Scratch scratch, LongConsumer childRowIds) {
        Link current = Link.of(state, reference.child().id(), reference.foreignKey());
        List<FlatVector> old = before.stream().map(VectorBuilder::build).toList();
        List<FlatVector> now = after.stream().map(VectorBuilder::build).toList();
        Orphans.findChildren(current, old, scratch, childRowIds);
        List<FlatVector> oldKeys = parents.keysOf(old);
        HashIndex byKey = new HashIndex();
        return children -> {
            List<FlatVector> references = parents.keysOf(link.asParentValues(link.childColumnIds().stream()
                    .map(id -> children.flatColumn(link.child().definition().position(id)))
                    .toList()));
            int[] changes = new int[children.rowCount()];
            IntStream.range(0, changes.length)
                    .forEach(row -> byKey.find(oldKeys, references, row, change -> changes[row] = change));
            Map<Integer, FlatVector> values = new HashMap<>();
            for (int key = 0; key < now.size(); key++) {
                values.put(link.childColumnIds().get(key), now.get(key).gather(changes, changes.length));
            }
            return values;
        };
    }
}
