package dev.asterism.storage.extent;

import dev.asterism.storage.codec.VectorCodec;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a writer that sorts has put each row that it was given. It takes memory only once a row has moved. */
public final class Reordering {
    private static final int PIECE_ROWS = 8192;

    private int @Nullable [] places;
    private int rows;

    /** How many written rows come before the one that was given after {@code arrival} others. */
    public long placeOf(long arrival) {
        return places == null ? arrival : places[Math.toIntExact(arrival)];
    }

    /** Adds the next extent's rows: for each, in order, how many of them were given before it. */
    void add(int[] arrivals) {
        int start = rows;
        rows += arrivals.length;
        if (places == null && IntStream.range(0, arrivals.length).allMatch(row -> arrivals[row] == row)) {
            return;
        }
        places = places == null ? Rows.range(0, rows) : Arrays.copyOf(places, rows);
        for (int row = 0; row < arrivals.length; row++) {
            places[start + arrivals[row]] = start + row;
        }
    }

    public long retainedBytes() {
        return places == null ? 0 : (long) Integer.BYTES * places.length;
    }

    /** The places as encoded vectors, which are small where neighbours stayed together. */
    public List<byte[]> encode() {
        List<byte[]> pieces = new ArrayList<>();
        for (int from = 0; places != null && from < rows; from += PIECE_ROWS) {
            long[] piece = Arrays.stream(places, from, Math.min(rows, from + PIECE_ROWS))
                    .asLongStream()
                    .toArray();
            pieces.add(VectorCodec.encode(LongVector.of(piece)));
        }
        return pieces;
    }

    public static Reordering decode(List<byte[]> pieces) {
        Reordering reordering = new Reordering();
        int[] places = new int[pieces.size() * PIECE_ROWS];
        for (byte[] encoded : pieces) {
            LongVector piece = (LongVector) VectorCodec.decode(encoded);
            for (int row = 0; row < piece.size(); row++) {
                places[reordering.rows++] = (int) piece.values()[row];
            }
        }
        reordering.places = pieces.isEmpty() ? null : places;
        return reordering;
    }
}
