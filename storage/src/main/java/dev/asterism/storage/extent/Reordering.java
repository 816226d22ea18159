package dev.asterism.storage.extent;

import dev.asterism.storage.vector.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a writer that sorts has put each row that it was given. It takes memory only once a row has moved. */
public final class Reordering {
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
}
