package dev.asterism.storage.constraint;

import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableIndex;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * Finds the child rows that refer to removed parent rows. A key that the parent still has, as after an update that kept
 * it, was not removed. The child is searched by an index if it has one, and otherwise scanned once for many keys.
 */
public final class Orphans {
    private static final long MAX_KEY_BYTES = 8 << 20;

    private final Link link;
    private final Scratch scratch;
    private final Receiver receiver;
    private List<VectorBuilder> vanished;
    private long vanishedBytes;

    private interface Receiver {
        void accept(List<FlatVector> keys, int row, long childRowId);
    }

    private Orphans(Link link, Scratch scratch, Receiver receiver) {
        this.link = link;
        this.scratch = scratch;
        this.receiver = receiver;
        this.vanished = link.newParentBuilders();
    }

    /** Reports the id of each orphan. */
    public static void find(Link link, Map<Long, RowMask> removed, Scratch scratch, LongConsumer childRowIds) {
        new Orphans(link, scratch, (keys, row, childRowId) -> childRowIds.accept(childRowId)).search(removed);
    }

    /** Reports the id of each child of some values of the parent's key. */
    static void findChildren(Link link, List<FlatVector> values, Scratch scratch, LongConsumer childRowIds) {
        new Orphans(link, scratch, (keys, row, childRowId) -> childRowIds.accept(childRowId)).searchChild(values);
    }

    /** Fails if there is an orphan. */
    public static void refuse(Link link, Map<Long, RowMask> removed, Scratch scratch) {
        new Orphans(link, scratch, (keys, row, childRowId) -> {
                    throw Violations.stillReferenced(link, keys, row);
                })
                .search(removed);
    }

    private void search(Map<Long, RowMask> removed) {
        if (removed.isEmpty() || link.child().rowCount() == 0) {
            return;
        }
        TableIndex parents = link.parent().index(link.parentColumnIds());
        link.parent().read(RowSelection.exactly(removed), link.parentColumnIds(), scratch, (values, rowIds) -> {
            List<FlatVector> keys = parents.keysOf(values);
            for (int row = 0; row < rowIds.length; row++) {
                if (!HashIndex.hasNull(keys, row) && parents.count(keys, row) == 0) {
                    for (int key = 0; key < keys.size(); key++) {
                        vanished.get(key).append(values.get(key), row);
                    }
                }
            }
            vanishedBytes += new Slice(keys, 0, rowIds.length).bytes();
            if (vanishedBytes >= MAX_KEY_BYTES) {
                searchChild();
            }
        });
        searchChild();
    }

    private void searchChild() {
        List<FlatVector> keys = vanished.stream().map(VectorBuilder::build).toList();
        vanished = link.newParentBuilders();
        vanishedBytes = 0;
        searchChild(keys);
    }

    private void searchChild(List<FlatVector> keys) {
        if (keys.get(0).size() == 0) {
            return;
        }
        for (List<Integer> indexed : link.child().indexes().keySet()) {
            if (link.isStoredAsParent() && Collections.indexOfSubList(indexed, link.childColumnIds()) == 0) {
                link.child().index(indexed).find(keys, (row, childRowId) -> receiver.accept(keys, row, childRowId));
                return;
            }
        }
        scanChild(keys);
    }

    private void scanChild(List<FlatVector> values) {
        TableIndex parents = link.parent().index(link.parentColumnIds());
        List<FlatVector> keys = parents.keysOf(values);
        HashIndex byKey = new HashIndex();
        List<RowSelection> all = RowSelection.live(link.child().parts().all());
        link.child().read(all, link.childColumnIds(), scratch, (stored, rowIds) -> {
            List<FlatVector> references = parents.keysOf(link.asParentValues(stored));
            for (int child = 0; child < rowIds.length; child++) {
                long childRowId = rowIds[child];
                if (!HashIndex.hasNull(references, child)) {
                    byKey.find(keys, references, child, row -> receiver.accept(values, row, childRowId));
                }
            }
        });
    }
}
