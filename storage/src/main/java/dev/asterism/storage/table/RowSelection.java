package dev.asterism.storage.table;

import dev.asterism.storage.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one part.
 *
 * @param only exactly these rows, deleted or not; when null, the rows from {@code from} on that are not deleted
 */
public record RowSelection(long partId, int from, @Nullable RowMask only) {
    public static List<RowSelection> live(List<Part> parts) {
        return parts.stream().map(part -> new RowSelection(part.id(), 0, null)).toList();
    }

    public static List<RowSelection> exactly(Map<Long, RowMask> masks) {
        List<RowSelection> selections = new ArrayList<>();
        masks.forEach((id, mask) -> selections.add(new RowSelection(id, 0, mask)));
        return selections;
    }

    /** The places in a block of the rows that are selected. */
    int[] rowsOf(Part part, int block) {
        if (only != null) {
            long[] bitmap = only.block(block);
            return bitmap == null ? new int[0] : BitSet.valueOf(bitmap).stream().toArray();
        }
        int first = Math.max(0, from - block * part.rows().blockRows());
        int[] rows = Rows.range(first, part.rows().rowCount(block) - first);
        long[] deleted = part.deleted().block(block);
        return deleted == null ? rows : Arrays.copyOf(rows, Rows.without(deleted, rows, rows.length, rows));
    }
}
