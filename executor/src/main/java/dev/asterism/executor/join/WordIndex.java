package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The index for sparse and composite integer keys, which {@link PackedKeys} makes one word of. It is a key vector over
 * the words' hashes: a bitmap has a bit for each hash, and that bit's rank addresses an entry with the word and its first
 * row. The bitmap is sparse and small, so nearly every absent key is found out by one read from the processor's cache.
 *
 * <p>If the rows are stored by one of the keys, that key is the high part of the hash. Building then goes through memory in
 * order, and so does probing with rows that are stored alike, as sales and their returns are.
 */
final class WordIndex implements JoinIndex {
    /** Few enough rows that the entries fit one array. */
    static final int MAX_ROWS = 1 << 28;

    /** The bitmap has 2 to the power of this many bits for each row, or up to twice that. */
    private static final int SPARSENESS_BITS = 3;

    /** The rows that share a value of a leading key get at least this many bits to tell them apart. */
    private static final int MIN_MIXED_BITS = 3;

    /** A thread builds a part of the hashes only if it has this many rows to do. */
    private static final int ROWS_PER_PART = 1 << 15;

    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    private final PackedKeys packing;
    private final int[] probeChannels;
    private final int hashBits;

    /** How many low bits of a hash are mixed from the whole word, and how to shift a word for the others. */
    private final int mixedBits;

    private final int leaderShift;
    private final long leaderMask;
    private final KeySet hashes;

    /** Two longs each: the word, then its first row above the next entry with the same hash, each plus one. */
    private final long[] entries;

    private final AtomicInteger entryCount;
    private final int[] nextRows;
    private final boolean unique;

    WordIndex(
            BuildRows rows,
            KeyChannels channels,
            PackedKeys packing,
            long @Nullable [] excluded,
            Run run,
            Reservation memory) {
        this.packing = packing;
        probeChannels = channels.probe();
        int count = rows.rowCount();
        hashBits = Math.min(30, Integer.SIZE - Integer.numberOfLeadingZeros(count | Long.SIZE) + SPARSENESS_BITS);
        boolean led = packing.leadingBits() > 0 && packing.leadingBits() <= hashBits - MIN_MIXED_BITS;
        mixedBits = led ? hashBits - packing.leadingBits() : hashBits;
        leaderShift = led ? packing.trailingBits() : 0;
        leaderMask = (1L << (hashBits - mixedBits)) - 1;
        long wordBytes = (long) Long.BYTES * count;
        memory.grow(KeySet.bytesFor(0, (1L << hashBits) - 1) + 3 * wordBytes + (long) Integer.BYTES * count);
        long[][] words = new long[rows.pageCount()][];
        run.parallel(
                words.length,
                page -> words[page] = packing.pack(key -> rows.page(channels.build()[key], page), rows.rowsIn(page))
                        .values());

        int parts = Math.min(run.threads(), 1 + count / ROWS_PER_PART);
        long[] bitmap = Bitmaps.allocate(1 << hashBits);
        run.parallel(parts, part -> new Part(part, parts, rows, words, excluded, run).mark(bitmap));
        hashes = new KeySet(0, bitmap);
        entries = new long[2 * count];
        entryCount = new AtomicInteger(hashes.size());
        nextRows = new int[count];
        run.parallel(parts, part -> new Part(part, parts, rows, words, excluded, run).insert());
        memory.shrink(wordBytes);
        unique = entryCount.get() == count - Bitmaps.count(excluded);
    }

    private int hash(long word) {
        long mixed = word * MULTIPLIER;
        long low = ((mixed ^ (mixed >>> 32)) * MULTIPLIER) >>> (Long.SIZE - mixedBits);
        return (int) ((((word >>> leaderShift) & leaderMask) << mixedBits) | low);
    }

    /** One thread's share of the building: the rows whose hashes lie in some words of the bitmap. */
    private final class Part {
        private final int firstHash;
        private final int endHash;
        private final BuildRows rows;
        private final long[][] words;
        private final long @Nullable [] excluded;
        private final Run run;
        private final int[] chosen;
        private final int[] chosenHashes;

        Part(int part, int parts, BuildRows rows, long[][] words, long @Nullable [] excluded, Run run) {
            this.rows = rows;
            this.words = words;
            this.excluded = excluded;
            this.run = run;
            firstHash = (int) (((long) part << hashBits) / parts) & -Long.SIZE;
            endHash = (int) (((part + 1L) << hashBits) / parts) & -Long.SIZE;
            chosen = new int[Math.min(rows.rowCount(), PagedColumn.PAGE_ROWS)];
            chosenHashes = new int[chosen.length];
        }

        /** Lists this part's rows of a page with their hashes, and returns how many they are. */
        private int choose(int page) {
            run.checkCancelled();
            long[] values = words[page];
            int first = page << PagedColumn.PAGE_BITS;
            int count = 0;
            for (int i = 0, end = rows.rowsIn(page); i < end; i++) {
                int hash = hash(values[i]);
                chosen[count] = i;
                chosenHashes[count] = hash;
                if (excluded == null || !Bitmaps.get(excluded, first + i)) {
                    count += (~(hash - firstHash) & (hash - endHash)) >>> 31;
                }
            }
            return count;
        }

        void mark(long[] bitmap) {
            for (int page = 0; page < words.length; page++) {
                for (int i = choose(page) - 1; i >= 0; i--) {
                    Bitmaps.set(bitmap, chosenHashes[i]);
                }
            }
        }

        /** Goes from the last row to the first, so that chains rise. */
        void insert() {
            for (int page = words.length - 1; page >= 0; page--) {
                int count = choose(page);
                for (int i = 0; i < count; i++) {
                    chosenHashes[i] = hashes.rankOf(chosenHashes[i]);
                }
                for (int i = count - 1; i >= 0; i--) {
                    add(chosenHashes[i], words[page][chosen[i]], (page << PagedColumn.PAGE_BITS) + chosen[i]);
                }
            }
        }
    }

    private void add(int firstEntry, long word, int row) {
        int at = 2 * firstEntry;
        while (entries[at + 1] != 0 && entries[at] != word) {
            if ((int) entries[at + 1] == 0) {
                entries[at + 1] += entryCount.incrementAndGet();
            }
            at = 2 * ((int) entries[at + 1] - 1);
        }
        long links = entries[at + 1];
        nextRows[row] = (int) (links >>> 32) - 1;
        entries[at] = word;
        entries[at + 1] = (row + 1L) << 32 | (int) links;
    }

    @Override
    public Finder newFinder() {
        return probe -> find(packing.pack(key -> probe.flatColumn(probeChannels[key]), probe.rowCount()));
    }

    /** Each pass is short, so that its reads from memory overlap. */
    private int[] find(LongVector keys) {
        long[] words = keys.values();
        int[] rows = new int[keys.size()];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = hashes.rankOf(hash(words[i]));
        }
        long[] absent = keys.nulls();
        for (int word = 0; absent != null && word < Bitmaps.words(rows.length); word++) {
            for (long bits = absent[word]; bits != 0; bits &= bits - 1) {
                rows[word * Long.SIZE + Long.numberOfTrailingZeros(bits)] = NONE;
            }
        }
        int[] open = new int[rows.length];
        int openCount = 0;
        for (int i = 0; i < rows.length; i++) {
            open[openCount] = i;
            openCount += ~rows[i] >>> 31;
        }
        while (openCount > 0) {
            openCount = compare(words, rows, open, openCount);
        }
        return rows;
    }

    /** Replaces each open row's entry with the first row of its word, or with the next entry, which keeps it open. */
    private int compare(long[] words, int[] rows, int[] open, int openCount) {
        int stillOpen = 0;
        for (int i = 0; i < openCount; i++) {
            int row = open[i];
            long difference = entries[2 * rows[row]] ^ words[row];
            int differs = (int) ((difference | -difference) >>> 63);
            int found = (int) (entries[2 * rows[row] + 1] >>> (32 - 32 * differs)) - 1;
            rows[row] = found;
            open[i] = row | ((differs & (~found >>> 31)) - 1);
        }
        for (int i = 0; i < openCount; i++) {
            int row = open[i];
            open[stillOpen] = row;
            stillOpen += ~row >>> 31;
        }
        return stillOpen;
    }

    @Override
    public int next(int row) {
        return unique ? NONE : nextRows[row];
    }

    @Override
    public boolean isUnique() {
        return unique;
    }
}
