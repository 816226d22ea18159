package dev.asterism.storage.compaction;

import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Chooses the parts of a table to rewrite. Only neighbours merge, which keeps the order of insertion; and only those of
 * like size, so that a row is rewritten a logarithmic number of times.
 */
final class CompactionPlan {
    /** Merging the parts of a sorted table moves rows, and a pass remembers where each went. This bounds that memory. */
    private static final long MAX_MOVED_ROWS = 1 << 22;

    private static final int BUDGET_BYTES_PER_MOVED_ROW = 64;

    private CompactionPlan() {}

    /** Whether the last tail should stop growing: it is large, or searches in it pass over many dead rows. */
    static boolean isDue(Part tail, ExtentSpace space) {
        TailRows rows = (TailRows) tail.rows();
        return rows.rowCount() >= space.tailRows()
                || rows.bytes() >= TailRows.DUE_BYTES
                || tail.deleted().count() > space.blockRows() / 2;
    }

    static long mostMovedRows(ExtentSpace space) {
        long allowed = space.cache().pool().capacity() / BUDGET_BYTES_PER_MOVED_ROW;
        return Math.min(MAX_MOVED_ROWS, Math.max(space.extentRows(), allowed));
    }

    /** Groups of parts, each to become as few extents as can hold its live rows. */
    static List<List<Part>> groups(TableState table, Effort effort, ExtentSpace space) {
        List<List<Part>> chosen = new ArrayList<>();
        Deque<Group> groups = new ArrayDeque<>();
        long movable = table.definition().sortColumnIds().isEmpty() ? Long.MAX_VALUE : mostMovedRows(space);
        for (Part part : table.parts().all()) {
            if (part.rows() instanceof TailRows rows && !rows.tail().isFrozen()) {
                break;
            }
            boolean rewritten = part.isTail() || effort.rewrites(part);
            if (rewritten && part.liveCount() == 0) {
                chosen.add(List.of(part));
                continue;
            }
            Group group = new Group(part, rewritten);
            while (movable > 0 && !groups.isEmpty() && groups.getLast().takes(group, effort, space)) {
                movable -= group.unmergedRows() + groups.getLast().unmergedRows();
                group = groups.removeLast().absorb(group);
            }
            groups.addLast(group);
        }
        groups.stream().filter(group -> group.rewritten).forEach(group -> chosen.add(group.parts));
        return chosen;
    }

    private static final class Group {
        private final List<Part> parts = new ArrayList<>();
        private final boolean full;
        private boolean rewritten;
        /** An extent that could stay counts its deleted rows too, so that a delete alone never causes a merge. */
        private long rows;

        Group(Part part, boolean rewritten) {
            parts.add(part);
            this.rewritten = rewritten;
            this.full = !rewritten && ((Extent) part.rows()).stored().getFull();
            this.rows = rewritten ? part.liveCount() : part.rows().rowCount();
        }

        boolean takes(Group next, Effort effort, ExtentSpace space) {
            long both = rows + next.rows;
            return !full
                    && !next.full
                    && both <= space.extentRows()
                    && (effort == Effort.VACUUM || both <= space.blockRows() || rows <= 2 * next.rows);
        }

        long unmergedRows() {
            return parts.size() == 1 ? rows : 0;
        }

        Group absorb(Group next) {
            parts.addAll(next.parts);
            rows += next.rows;
            rewritten = true;
            return this;
        }
    }
}
