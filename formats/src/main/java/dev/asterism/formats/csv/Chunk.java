package dev.asterism.formats.csv;

/** Whole records, the last of which has its line end. The array extends at least a word past {@code to}. */
final class Chunk {
    final byte[] data;
    final int from;
    final int to;
    /** True for the beginning of one record that is over the limit of length. */
    final boolean overlong;

    Chunk(byte[] data, int from, int to, boolean overlong) {
        this.data = data;
        this.from = from;
        this.to = to;
        this.overlong = overlong;
    }

    Chunk startingAt(int position) {
        return new Chunk(data, position, to, overlong);
    }
}
