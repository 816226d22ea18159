package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Allowance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lists the entries of each group. Entries are numbered from 0 in the order in which they are linked. */
final class GroupChains {
    static final int BYTES_PER_GROUP = 2 * Integer.BYTES;

    private static final int PAGE_SHIFT = 12;
    private static final int PAGE_ENTRIES = 1 << PAGE_SHIFT;

    private final Allowance memory;
    private int[] newest = {};
    private int[] sizes = {};

    /** For each entry, in pages, the next in its group; after the newest, the oldest. The first page starts small. */
    private final List<int[]> following = new ArrayList<>();

    private int entries;

    /** Receives some entries, and the group that each goes to. */
    interface Receiver {
        void receive(int[] entries, int[] groups, int count);
    }

    GroupChains(Allowance memory) {
        this.memory = memory;
    }

    void resize(int groups) {
        newest = Arrays.copyOf(newest, groups);
        sizes = Arrays.copyOf(sizes, groups);
    }

    int size(int group) {
        return sizes[group];
    }

    /** Adds the next entry to a group. */
    void link(int group) {
        int page = entries >>> PAGE_SHIFT;
        int place = entries & (PAGE_ENTRIES - 1);
        if (page == following.size()) {
            following.add(new int[0]);
        }
        if (place == following.get(page).length) {
            int length = page == 0 ? Math.max(16, 2 * place) : PAGE_ENTRIES;
            memory.grow((long) Integer.BYTES * (length - place));
            following.set(page, Arrays.copyOf(following.get(page), length));
        }
        if (sizes[group] == 0) {
            setAfter(entries, entries);
        } else {
            setAfter(entries, after(newest[group]));
            setAfter(newest[group], entries);
        }
        newest[group] = entries++;
        sizes[group]++;
    }

    /** Writes a group's entries, oldest first. */
    void list(int group, int[] out, int at) {
        int entry = newest[group];
        for (int i = at; i < at + sizes[group]; i++) {
            entry = after(entry);
            out[i] = entry;
        }
    }

    /** Passes on, in bounded pieces, the entries of each source group, oldest first, with that group's target. */
    void transfer(int[] sources, int[] targets, int count, Receiver receiver) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += sizes[sources[i]];
        }
        int[] piece = new int[(int) Math.min(total, PAGE_ENTRIES)];
        int[] groups = new int[piece.length];
        int filled = 0;
        for (int i = 0; i < count; i++) {
            int entry = newest[sources[i]];
            for (int left = sizes[sources[i]]; left > 0; left--) {
                entry = after(entry);
                piece[filled] = entry;
                groups[filled++] = targets[i];
                if (filled == piece.length) {
                    receiver.receive(piece, groups, filled);
                    filled = 0;
                }
            }
        }
        if (filled > 0) {
            receiver.receive(piece, groups, filled);
        }
    }

    private void setAfter(int entry, int next) {
        following.get(entry >>> PAGE_SHIFT)[entry & (PAGE_ENTRIES - 1)] = next;
    }

    private int after(int entry) {
        return following.get(entry >>> PAGE_SHIFT)[entry & (PAGE_ENTRIES - 1)];
    }
}
