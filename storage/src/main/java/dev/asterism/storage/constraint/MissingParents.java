package dev.asterism.storage.constraint;

import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableIndex;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.List;

/** Checks that child rows have parents. A row with a NULL in its foreign key needs none. */
public final class MissingParents {
    private static final int MAX_REMEMBERED = 1 << 20;
    private static final int REMEMBER_FROM_ROWS = 1 << 10;

    private final Link link;
    private final TableIndex parents;
    /** Keys of one integer column that were found, each in the slot that its low bits name. */
    private long[] found = {};

    private MissingParents(Link link) {
        this.link = link;
        this.parents = link.parent().index(link.parentColumnIds());
    }

    public static void check(Link link, List<RowSelection> childRows, Scratch scratch) {
        link.child().read(childRows, link.childColumnIds(), scratch, new MissingParents(link)::check);
    }

    public static void checkStored(Link link, Scratch scratch) {
        check(link, RowSelection.live(link.child().parts().all()), scratch);
    }

    private void check(List<FlatVector> references, long[] rowIds) {
        List<FlatVector> keys = parents.keysOf(link.asParentValues(references));
        if (rowIds.length >= REMEMBER_FROM_ROWS && keys.size() == 1 && keys.get(0) instanceof LongVector longs) {
            checkRemembering(references, keys, longs);
            return;
        }
        for (int row = 0; row < rowIds.length; row++) {
            if (!HashIndex.hasNull(keys, row)) {
                require(references, keys, row);
            }
        }
    }

    /** A fact table names each row of a dimension many times, and one search for each is enough. */
    private void checkRemembering(List<FlatVector> references, List<FlatVector> keys, LongVector longs) {
        if (found.length == 0) {
            found = new long
                    [2
                            * Integer.highestOneBit((int) Math.min(
                                    MAX_REMEMBERED - 1, 2 * link.parent().rowCount() + 1))];
            // A value that does not belong in its slot can match no key.
            Arrays.setAll(found, slot -> slot + 1L);
        }
        long[] values = longs.values();
        for (int row = 0; row < longs.size(); row++) {
            int slot = (int) values[row] & (found.length - 1);
            if (found[slot] != values[row] && !longs.isNull(row)) {
                require(references, keys, row);
                found[slot] = values[row];
            }
        }
    }

    private void require(List<FlatVector> references, List<FlatVector> keys, int row) {
        if (parents.count(keys, row) == 0) {
            throw Violations.missingParent(link, references, row);
        }
    }
}
