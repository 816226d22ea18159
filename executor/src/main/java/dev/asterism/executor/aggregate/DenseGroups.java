package dev.asterism.executor.aggregate;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;

/**
 * Finds groups without hashing, when the keys are dictionary codes or narrow integers with few combinations. It is a
 * cache in front of a key table: an array addressed by the combination holds its group, and only a combination's first
 * row is decoded and hashed. The array's pages exist once they are used, so a large and sparse one costs little.
 */
final class DenseGroups implements AutoCloseable {
    private static final int MAX_SLOTS = 1 << 22;
    private static final int PAGE_SHIFT = 8;
    private static final int PAGE_SLOTS = 1 << PAGE_SHIFT;
    private static final int TRIAL_ROWS = 1 << 15;

    /** Laying out this many pages costs about as much as hashing a row. */
    private static final int PAGES_PER_HASH = 8;

    /** The slots may take this share of the memory limit, one thread's at a time. */
    private static final int MEMORY_SHARE = 32;

    /** A slot holds its group plus one, or this while the batch that first met it is looked up. */
    private static final int PENDING = -1;

    private final DenseAxis[] axes;

    /** For each key, the first that has the same codes, as columns of one dimension may. Only that one takes up slots. */
    private final int[] leaders;

    private final Allowance memory;
    private final int maxSlots;
    private final int[] emptyPage = new int[PAGE_SLOTS];
    private int[][] pages = {};
    private int[] slots = {};

    /** The rows of this trial; negative while it is put off. */
    private long rows;

    private long pause;

    /** Rows that were hashed although their group was known, and as many as the time of laying out slots would have hashed. */
    private long wasted;

    DenseGroups(int keyCount, Reservation reservation) {
        axes = new DenseAxis[keyCount];
        leaders = new int[keyCount];
        Arrays.setAll(axes, i -> new DenseAxis());
        memory = new Allowance(reservation);
        maxSlots = (int) Math.min(MAX_SLOTS, reservation.limit() / MEMORY_SHARE / Integer.BYTES);
    }

    /** Sets each row's group, adding new ones to the table. Returns false, with nothing done, for keys that do not suit. */
    boolean findOrAdd(Vector[] keys, int count, KeyTable table, KeyBatch packed, int[] groups) {
        if (rows > TRIAL_ROWS && wasted > rows / 2) {
            // Keys may change their form, as when an arm's columns become codes, so the next trial is only put off.
            pause = 2 * pause + TRIAL_ROWS;
            rows = -pause;
            wasted = 0;
        }
        if (rows < 0) {
            rows += count;
            return false;
        }
        rows += count;
        if (!(pages.length > 0 && locate(keys, count)) && !(refit(keys) && locate(keys, count))) {
            wasted += count;
            return false;
        }
        if (!lookUp(count, groups)) {
            fill(keys, count, table, packed, groups);
            lookUp(count, groups);
        }
        return true;
    }

    @Override
    public void close() {
        memory.close();
        pages = new int[0][];
    }

    private boolean locate(Vector[] keys, int count) {
        if (slots.length < count) {
            slots = new int[count];
        }
        Arrays.fill(slots, 0, count, 0);
        for (int i = 0; i < axes.length; i++) {
            if (!(leaders[i] == i ? axes[i].addTo(slots, keys[i]) : axes[i].follows(keys[leaders[i]], keys[i]))) {
                return false;
            }
        }
        return true;
    }

    /** Forgets every slot and lays them out for these keys. */
    private boolean refit(Vector[] keys) {
        close();
        int slotCount = fit(keys, true);
        if (slotCount == 0) {
            slotCount = fit(keys, false);
        }
        int pageCount = (slotCount + PAGE_SLOTS - 1) >>> PAGE_SHIFT;
        wasted += pageCount / PAGES_PER_HASH;
        rows += pageCount / PAGES_PER_HASH;
        memory.grow((long) Integer.BYTES * pageCount);
        pages = new int[pageCount][];
        Arrays.fill(pages, emptyPage);
        return slotCount > 0;
    }

    /** The number of slots, or 0 when there would be too many. */
    private int fit(Vector[] keys, boolean roomy) {
        int slotCount = 1;
        for (int i = 0; i < axes.length; i++) {
            leaders[i] = 0;
            while (leaders[i] < i && !DenseAxis.haveSameCodes(keys[leaders[i]], keys[i])) {
                leaders[i]++;
            }
            if (!axes[i].fit(keys[i], leaders[i] == i ? maxSlots / slotCount : Integer.MAX_VALUE, roomy)) {
                return 0;
            }
            slotCount *= leaders[i] == i ? axes[i].width() : 1;
        }
        return slotCount;
    }

    /** Whether every row's slot had a group. The others get a negative one. */
    private boolean lookUp(int count, int[] groups) {
        int[][] known = pages;
        int[] located = slots;
        int missing = 0;
        for (int row = 0; row < count; row++) {
            int slot = located[row];
            int group = known[slot >>> PAGE_SHIFT][slot & (PAGE_SLOTS - 1)] - 1;
            groups[row] = group;
            missing |= group;
        }
        return missing >= 0;
    }

    /** Asks the table for the first row of each empty slot. */
    private void fill(Vector[] keys, int count, KeyTable table, KeyBatch packed, int[] groups) {
        int[] firstRows = new int[count];
        int found = 0;
        for (int row = 0; row < count; row++) {
            if (groups[row] < 0) {
                int[] page = writablePage(slots[row]);
                if (page[slots[row] & (PAGE_SLOTS - 1)] == 0) {
                    page[slots[row] & (PAGE_SLOTS - 1)] = PENDING;
                    firstRows[found++] = row;
                }
            }
        }
        Vector[] firstKeys = new Vector[axes.length];
        for (int i = 0; i < axes.length; i++) {
            firstKeys[i] = keys[i].gather(firstRows, found);
        }
        packed.load(firstKeys, found);
        int before = table.size();
        table.findOrAdd(packed, groups);
        wasted += found - (table.size() - before);
        for (int i = 0; i < found; i++) {
            int slot = slots[firstRows[i]];
            pages[slot >>> PAGE_SHIFT][slot & (PAGE_SLOTS - 1)] = groups[i] + 1;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private int[] writablePage(int slot) {
        if (pages[slot >>> PAGE_SHIFT] == emptyPage) {
            memory.grow((long) Integer.BYTES * PAGE_SLOTS);
            pages[slot >>> PAGE_SHIFT] = new int[PAGE_SLOTS];
        }
        return pages[slot >>> PAGE_SHIFT];
    }
}
