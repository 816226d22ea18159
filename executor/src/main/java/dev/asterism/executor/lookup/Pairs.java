package dev.asterism.executor.lookup;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks the pairs of an input row and a match with the same key, in the order of the input, a few at a time. */
final class Pairs {
    private static final int END = -1;

    private final int[] keyIds;
    /** For each key, its first match; and for each match, the next of its key. */
    private final int[] firsts;

    private final int[] nexts;
    private int nextRow;
    /** Where the next row's pairs go on, if some have been given. */
    private int resumeAt = END;

    int[] inputRows;
    int[] matchRows;

    Pairs(int[] keyIds, int keyCount, Matches matches) {
        this.keyIds = keyIds;
        firsts = new int[keyCount];
        Arrays.fill(firsts, END);
        nexts = new int[matches.keyIds().length];
        for (int match = nexts.length - 1; match >= 0; match--) {
            nexts[match] = firsts[matches.keyIds()[match]];
            firsts[matches.keyIds()[match]] = match;
        }
        inputRows = new int[keyIds.length];
        matchRows = new int[keyIds.length];
    }

    boolean hasMatch(int row) {
        return keyIds[row] != KeyLookup.NO_KEY && firsts[keyIds[row]] != END;
    }

    /** The first input row with pairs still to come. */
    int nextRow() {
        return nextRow;
    }

    /**
     * Fills the arrays and returns the number of pairs.
     *
     * @param settled input rows that need no more pairs, if any
     * @param loneRowsTakeRoom whether a row with no pair counts against the limit, since it may be padded
     */
    int advance(int limit, boolean @Nullable [] settled, boolean loneRowsTakeRoom) {
        int count = 0;
        for (int room = limit; nextRow < keyIds.length && room > 0; ) {
            int match = resumeAt != END ? resumeAt : hasMatch(nextRow) ? firsts[keyIds[nextRow]] : END;
            match = settled != null && settled[nextRow] ? END : match;
            room -= match == END && loneRowsTakeRoom ? 1 : 0;
            for (; match != END && room > 0; match = nexts[match], room--) {
                if (count == inputRows.length) {
                    inputRows = Arrays.copyOf(inputRows, Math.min(limit, 2 * count));
                    matchRows = Arrays.copyOf(matchRows, inputRows.length);
                }
                inputRows[count] = nextRow;
                matchRows[count++] = match;
            }
            resumeAt = match;
            nextRow += match == END ? 1 : 0;
        }
        return count;
    }
}
