package dev.asterism.storage.vector;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A few thousand rows, by column. A column is a source and a selection vector, and is read when first asked for, so
 * filters and joins thin a batch before most of its values are touched.
 *
 * <p>One thread uses a batch at a time. Its values never change, so it may be kept; {@link #compact} it first, or it
 * keeps its sources alive.
 */
public final class Batch {
    private final int rowCount;
    private final ColumnSource[] sources;
    /** For each column, the source's rows in this batch; null when it is all of them. Columns share these arrays. */
    private final int[] @Nullable [] selections;

    private Batch(int rowCount, ColumnSource[] sources, int[] @Nullable [] selections) {
        this.rowCount = rowCount;
        this.sources = sources;
        this.selections = selections;
    }

    /** A batch of sources that each have {@code rowCount} rows. */
    public static Batch of(int rowCount, ColumnSource... columns) {
        return new Batch(
                rowCount, Arrays.copyOf(columns, columns.length, ColumnSource[].class), new int[columns.length][]);
    }

    public static Batch of(int rowCount, List<? extends ColumnSource> columns) {
        return new Batch(rowCount, columns.toArray(new ColumnSource[0]), new int[columns.size()][]);
    }

    /** No rows and no columns: what an operator returns to say that it worked and has more to do. */
    public static Batch empty() {
        return of(0);
    }

    public int rowCount() {
        return rowCount;
    }

    public int columnCount() {
        return sources.length;
    }

    /** A column, with exactly this batch's rows. */
    public Vector column(int channel) {
        int[] selection = selections[channel];
        Vector vector = selection == null ? sources[channel].load() : sources[channel].gather(selection, rowCount);
        sources[channel] = vector;
        selections[channel] = null;
        return vector;
    }

    /** Where a column comes from. It may have other rows than this batch. */
    public ColumnSource source(int channel) {
        return sources[channel];
    }

    /** Reads from another source the rows that a column takes from its {@link #source}. */
    public Vector readAlike(int channel, ColumnSource other) {
        int[] selection = selections[channel];
        return selection == null ? other.load() : other.gather(selection, rowCount);
    }

    public FlatVector flatColumn(int channel) {
        return column(channel).flatten();
    }

    /** The rows named by the first {@code count} entries, in any order and with repeats. Keeps no hold on the array. */
    @SuppressWarnings("ReferenceEquality")
    public Batch select(int[] rows, int count) {
        int[] @Nullable [] composed = new int[sources.length][];
        for (int channel = 0; channel < sources.length; channel++) {
            int[] selection = selections[channel];
            int earlier = channel - 1;
            while (earlier >= 0 && selections[earlier] != selection) {
                earlier--;
            }
            if (earlier >= 0) {
                composed[channel] = composed[earlier];
            } else {
                composed[channel] =
                        selection == null ? Arrays.copyOf(rows, count) : Rows.gather(selection, rows, count);
            }
        }
        return new Batch(count, sources.clone(), composed);
    }

    /** {@code count} consecutive rows. */
    public Batch slice(int from, int count) {
        return count == rowCount ? this : select(Rows.range(from, count), count);
    }

    /** The given columns, in that order, none of them read. */
    public Batch project(int... channels) {
        Batch projected = new Batch(rowCount, new ColumnSource[channels.length], new int[channels.length][]);
        for (int i = 0; i < channels.length; i++) {
            projected.sources[i] = sources[channels[i]];
            projected.selections[i] = selections[channels[i]];
        }
        return projected;
    }

    /** This batch's columns, then those of another with as many rows. */
    public Batch beside(Batch other) {
        int width = sources.length + other.sources.length;
        Batch joined = new Batch(rowCount, Arrays.copyOf(sources, width), Arrays.copyOf(selections, width));
        System.arraycopy(other.sources, 0, joined.sources, sources.length, other.sources.length);
        System.arraycopy(other.selections, 0, joined.selections, sources.length, other.sources.length);
        return joined;
    }

    /** The same rows with every column read and flat. Threads may share the result. */
    public Batch compact() {
        ColumnSource[] flat = new ColumnSource[sources.length];
        for (int channel = 0; channel < flat.length; channel++) {
            flat[channel] = flatColumn(channel);
        }
        return new Batch(rowCount, flat, new int[flat.length][]);
    }

    /** Heap bytes of the columns, which this reads. */
    public long retainedBytes() {
        long bytes = FlatVector.OVERHEAD_BYTES;
        for (int channel = 0; channel < sources.length; channel++) {
            bytes += column(channel).retainedBytes();
        }
        return bytes;
    }
}
