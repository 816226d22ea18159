package dev.asterism.engine.attach;

import dev.asterism.executor.lookup.LookupSource;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends keys to another database, as many to a statement as it takes. Each row that comes back is matched to its key
 * here, so a collation that finds more rows changes no answer.
 */
final class KeyLookup implements LookupSource {
    private final List<DataType> keyTypes;
    private final List<Integer> channels;
    private final Dialect dialect;
    private final Function<Collection<List<Object>>, BatchReader> fetcher;

    private List<FlatVector> keys = List.of();
    private int unsent;

    /** The position of each key of the statement that is being read. */
    private final Map<List<Object>, Integer> sent = new LinkedHashMap<>();

    private @Nullable BatchReader rows;

    KeyLookup(
            List<DataType> types,
            List<Integer> channels,
            Dialect dialect,
            Function<Collection<List<Object>>, BatchReader> fetcher) {
        this.keyTypes = channels.stream().map(types::get).toList();
        this.channels = channels;
        this.dialect = dialect;
        this.fetcher = fetcher;
    }

    @Override
    public void start(List<FlatVector> keys) {
        stop();
        this.keys = keys;
        unsent = 0;
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            takeKeys();
            if (sent.isEmpty()) {
                return null;
            }
            rows = fetcher.apply(sent.keySet());
        }
        Batch batch = rows.next();
        if (batch == null) {
            stop();
            return Batch.empty();
        }
        return matched(batch);
    }

    private void takeKeys() {
        sent.clear();
        int most = Math.max(1, dialect.keyValues() / channels.size());
        for (; unsent < keys.get(0).size() && sent.size() < most; unsent++) {
            List<Object> key = key(keys, unsent);
            if (key != null) {
                sent.put(key, unsent);
            }
        }
    }

    private Batch matched(Batch batch) {
        List<FlatVector> keyColumns = channels.stream().map(batch::flatColumn).toList();
        int[] kept = new int[batch.rowCount()];
        VectorBuilder positions = new VectorBuilder(Layout.LONG, kept.length);
        for (int row = 0; row < kept.length; row++) {
            Integer position = sent.get(key(keyColumns, row));
            if (position != null) {
                kept[positions.size()] = row;
                positions.appendLong(position);
            }
        }
        int count = positions.size();
        return batch.select(kept, count).beside(Batch.of(count, positions.build()));
    }

    /** Null for a key that no row there can have. */
    private @Nullable List<Object> key(List<FlatVector> columns, int row) {
        List<Object> key = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            Object value = Values.read(keyTypes.get(i), columns.get(i), row);
            if (value == null || !JdbcValues.fits(value, keyTypes.get(i)) || dialect.parameter(value) == null) {
                return null;
            }
            key.add(JdbcValues.comparable(value));
        }
        return key;
    }

    @Override
    public void close() {
        stop();
    }

    @Override
    public void stop() {
        if (rows != null) {
            rows.close();
            rows = null;
        }
    }
}
