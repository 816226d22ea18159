package dev.asterism.executor.accumulate;

import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds the words at some positions in the sorted order of many pages, which it leaves as they are. A random sample gives
 * a narrow band of values that very likely holds a position. One pass copies the words in that band and counts those below
 * it, and {@link Quickselect} does the rest.
 */
final class BandSelect implements AutoCloseable {
    /** A sample has one word in this many. */
    private static final int WORDS_PER_SAMPLE = 64;

    private static final int MAX_SAMPLES = 1 << 13;

    /** After so many bands, the next takes in every word. */
    private static final int MAX_BANDS = 6;

    private final List<LongVector> pages;
    private final int count;
    private final WordArrays arrays;
    private final Run run;
    private long[] band = WordArrays.EMPTY;
    private int bandSize;
    private int below;
    private int bands;
    private Quickselect inBand = new Quickselect(band, 0);

    /** The pages hold {@code count} words in all, and none is empty. */
    BandSelect(List<LongVector> pages, int count, WordArrays arrays, Run run) {
        this.pages = pages;
        this.count = count;
        this.arrays = arrays;
        this.run = run;
    }

    long at(int position) {
        while (position < below || position >= below + bandSize) {
            if (++bands > MAX_BANDS) {
                collect(Long.MIN_VALUE, Long.MAX_VALUE);
            } else {
                collectAround(position);
            }
        }
        return inBand.at(position - below);
    }

    @Override
    public void close() {
        arrays.free(band);
    }

    private void collectAround(int position) {
        long[] sample = new long[Math.min(MAX_SAMPLES, count / WORDS_PER_SAMPLE + 1)];
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int page = 0;
        long pageEnd = pages.get(0).size();
        for (int i = 0; i < sample.length; i++) {
            while ((long) i * count / sample.length >= pageEnd) {
                pageEnd += pages.get(++page).size();
            }
            sample[i] = pages.get(page).values()[random.nextInt(pages.get(page).size())];
        }
        int rank = (int) ((long) position * sample.length / count);
        // Three standard deviations of the rank.
        int margin = 2 + (int) (3 * Math.sqrt((double) rank * (sample.length - rank) / sample.length));
        Quickselect ranks = new Quickselect(sample, sample.length);
        collect(
                rank < margin ? Long.MIN_VALUE : ranks.at(rank - margin),
                rank + margin >= sample.length ? Long.MAX_VALUE : ranks.at(rank + margin));
    }

    private void collect(long low, long high) {
        below = 0;
        bandSize = 0;
        for (LongVector page : pages) {
            run.checkCancelled();
            if (band.length - bandSize < page.size()) {
                band = arrays.enlarge(band, bandSize, Math.min(count, 2L * bandSize + page.size()));
            }
            collect(page.values(), page.size(), low, high);
        }
        inBand = new Quickselect(band, bandSize);
    }

    private void collect(long[] words, int size, long low, long high) {
        long[] kept = band;
        int keptCount = bandSize;
        int lower = 0;
        for (int i = 0; i < size; i++) {
            long word = words[i];
            lower += Quickselect.isLess(word, low);
            // One test without a sign, which few words pass.
            if (word - low + Long.MIN_VALUE <= high - low + Long.MIN_VALUE) {
                kept[keptCount++] = word;
            }
        }
        below += lower;
        bandSize = keptCount;
    }
}
