package dev.asterism.server.output;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits the columns of a table to a terminal. Long text and labels are narrowed first; then columns from the middle are left out.
 */
final class BoxLayout {
    /** Stands for the columns that are left out. */
    static final int GAP = -1;

    private static final int NARROWEST_TEXT = 20;
    private static final int NARROWEST_COLUMN = 2;
    /** A rule, and a space on each side of a value. */
    private static final int FRAME = 3;

    /** A column of the box: its place in the result, or {@link #GAP}. */
    record Column(int index, int width) {}

    /** The width that shows all of a column, and the part of it that is not given up, as a number's. */
    record Need(int wanted, int firm) {
        int within(int limit) {
            return Math.max(firm, Math.min(wanted, limit));
        }
    }

    private BoxLayout() {}

    static List<Column> fit(List<Need> needs, int screenWidth) {
        int room = screenWidth - 1;
        List<Integer> shown = choose(needs, room);
        int limit = Math.max(NARROWEST_TEXT, room);
        while (limit > NARROWEST_TEXT && span(needs, shown, limit) > room) {
            limit--;
        }
        List<Column> columns = new ArrayList<>();
        // The first column is always shown, so it alone can be too wide still.
        int excess = Math.max(0, span(needs, shown, limit) - room);
        for (int index : shown) {
            int width = index == GAP ? 1 : needs.get(index).within(limit);
            columns.add(
                    new Column(index, index == 0 && excess > 0 ? Math.max(NARROWEST_COLUMN, width - excess) : width));
        }
        return columns;
    }

    /** All the columns if they fit when narrowed; or else as many as do, taken from both ends in turn. */
    private static List<Integer> choose(List<Need> needs, int room) {
        List<Integer> all = IntStream.range(0, needs.size()).boxed().toList();
        if (needs.size() == 1 || span(needs, all, NARROWEST_TEXT) <= room) {
            return all;
        }
        List<Integer> shown = new ArrayList<>(List.of(0, GAP));
        while (true) {
            int left = shown.indexOf(GAP);
            int right = shown.size() - 1 - left;
            List<Integer> more = new ArrayList<>(shown);
            if (right < left) {
                more.add(left + 1, needs.size() - 1 - right);
            } else {
                more.add(left, left);
            }
            if (span(needs, more, NARROWEST_TEXT) > room) {
                return shown;
            }
            shown = more;
        }
    }

    private static int span(List<Need> needs, List<Integer> shown, int limit) {
        int span = 0;
        for (int index : shown) {
            span += FRAME + (index == GAP ? 1 : needs.get(index).within(limit));
        }
        return span;
    }
}
