package dev.asterism.executor.evaluate;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Collections;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was computed for the entries of the dictionary that a column last had. The work is put off until enough
 * rows have come to pay for it. If any entry raises an error, rows are computed one by one, so that only an entry that
 * a row uses can fail.
 */
final class EntryCache<T> {
    private static final int ENTRIES_PER_ROW = 2;

    private final int channel;
    private final Function<Batch, T> computation;
    private @Nullable FlatVector dictionary;
    private long rowsSeen;
    private boolean tried;
    private @Nullable T computed;

    /** The computation gets a batch whose rows are the entries and then one NULL, in the given channel. */
    EntryCache(int channel, Function<Batch, T> computation) {
        this.channel = channel;
        this.computation = computation;
    }

    /** Null when the vector's rows are to be computed instead. */
    @Nullable
    T get(DictionaryVector vector) {
        FlatVector entries = vector.dictionary();
        if (!entries.equals(dictionary)) {
            dictionary = entries;
            rowsSeen = 0;
            tried = false;
            computed = null;
        }
        rowsSeen += vector.size();
        if (!tried && rowsSeen * ENTRIES_PER_ROW > entries.size()) {
            tried = true;
            computed = compute(entries);
        }
        return computed;
    }

    private @Nullable T compute(FlatVector entries) {
        VectorBuilder rows = new VectorBuilder(entries.layout(), entries.size() + 1);
        rows.appendAll(entries);
        rows.appendNull();
        try {
            return computation.apply(Batch.of(rows.size(), Collections.nCopies(channel + 1, rows.build())));
        } catch (AsterismException failure) {
            if (failure.state() == SqlState.QUERY_CANCELLED) {
                throw failure;
            }
            return null;
        }
    }
}
