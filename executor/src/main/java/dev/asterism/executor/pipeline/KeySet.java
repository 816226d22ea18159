package dev.asterism.executor.pipeline;

/**
 * Integers from a compact range, as a bitmap with a running count for each word. It answers "is this a key?" with one
 * load, and gives each key its rank, a dense number that can index an array, with two. Immutable.
 */
public final class KeySet {
    /** The widest range, so that positions fit an {@code int}. */
    public static final long MAX_SPAN = 1L << 30;

    /** A range this wide is compact however few its keys; its bitmap takes a megabyte. */
    private static final long ALWAYS_COMPACT = 1 << 23;

    /** A wider one is compact while its bitmap is no larger than a hash table would be. */
    private static final long VALUES_PER_KEY = 128;

    private final long origin;
    private final long[] words;
    /** The number of keys before each word, then the total. */
    private final int[] ranks;

    /** Takes over a bitmap whose bit {@code i} stands for {@code origin + i}, from {@link #originOf}. */
    public KeySet(long origin, long[] words) {
        this.origin = origin;
        this.words = words;
        ranks = new int[words.length + 1];
        for (int i = 0; i < words.length; i++) {
            ranks[i + 1] = ranks[i] + Long.bitCount(words[i]);
        }
    }

    /** Origins are multiples of 64, so that bitmaps of different ranges have the same words. */
    public static long originOf(long minimum) {
        return minimum & -Long.SIZE;
    }

    /** Whether a range, which is not empty, has fewer than {@code span} values. */
    public static boolean isWithin(long minimum, long maximum, long span) {
        return Long.compareUnsigned(maximum - minimum, Math.min(span, MAX_SPAN)) < 0;
    }

    /** Whether so many keys from a range are better held in a set than in a hash table. */
    public static boolean isCompact(long minimum, long maximum, long keys) {
        return isWithin(minimum, maximum, Math.max(ALWAYS_COMPACT, VALUES_PER_KEY * keys));
    }

    public static int wordsFor(long minimum, long maximum) {
        return (int) ((maximum - originOf(minimum)) >>> 6) + 1;
    }

    public static long bytesFor(long minimum, long maximum) {
        return (long) (Long.BYTES + Integer.BYTES) * wordsFor(minimum, maximum);
    }

    /** The value of the first bit. */
    public long origin() {
        return origin;
    }

    /** The value of the last bit. */
    public long last() {
        return origin + 64L * words.length - 1;
    }

    /** The smallest key; {@link #last} when there is none. */
    public long smallest() {
        for (int word = 0; word < words.length; word++) {
            if (words[word] != 0) {
                return origin + 64L * word + Long.numberOfTrailingZeros(words[word]);
            }
        }
        return last();
    }

    /** The largest key; {@link #origin} when there is none. */
    public long largest() {
        for (int word = words.length - 1; word >= 0; word--) {
            if (words[word] != 0) {
                return origin + 64L * word + 63 - Long.numberOfLeadingZeros(words[word]);
            }
        }
        return origin;
    }

    public long[] words() {
        return words;
    }

    public int size() {
        return ranks[words.length];
    }

    /** The number of smaller keys, or -1 when the value is not a key. */
    public int rankOf(long value) {
        long word = (value - origin) >>> 6;
        if (word >= words.length) {
            return -1;
        }
        // Shifting the key's bit to the top drops the larger keys, and leaves the sign to say whether it is set.
        long upToKey = words[(int) word] << ~value;
        return (ranks[(int) word] + Long.bitCount(upToKey) - 1) | (int) (~upToKey >> 63);
    }

    /** The number of keys from {@code minimum} to {@code maximum}. */
    public int countBetween(long minimum, long maximum) {
        if (maximum < origin || minimum > last()) {
            return 0;
        }
        return countUpTo(Math.min(maximum, last())) - (minimum <= origin ? 0 : countUpTo(minimum - 1));
    }

    /** The same keys in a bitmap that has a bit for every value of the given range too. */
    public KeySet covering(long minimum, long maximum) {
        long from = originOf(Math.min(minimum, origin));
        long[] wider = new long[wordsFor(from, Math.max(maximum, last()))];
        System.arraycopy(words, 0, wider, (int) ((origin - from) >>> 6), words.length);
        return new KeySet(from, wider);
    }

    private int countUpTo(long value) {
        int word = (int) ((value - origin) >>> 6);
        return ranks[word] + Long.bitCount(words[word] << ~value);
    }
}
