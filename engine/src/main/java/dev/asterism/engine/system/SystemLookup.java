package dev.asterism.engine.system;

import dev.asterism.executor.lookup.LookupSource;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a system view by the keys that a join gives, and so reads only the objects that those name. */
final class SystemLookup implements LookupSource {
    private final DataType keyType;
    private final int keyChannel;
    private final Function<Set<Object>, BatchReader> reader;
    private final Map<Object, Integer> positions = new HashMap<>();
    private @Nullable BatchReader rows;

    SystemLookup(DataType keyType, int keyChannel, Function<Set<Object>, BatchReader> reader) {
        this.keyType = keyType;
        this.keyChannel = keyChannel;
        this.reader = reader;
    }

    @Override
    public void start(List<FlatVector> keys) {
        positions.clear();
        for (int position = 0; position < keys.get(0).size(); position++) {
            positions.put(Objects.requireNonNull(Values.read(keyType, keys.get(0), position)), position);
        }
        rows = reader.apply(positions.keySet());
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = rows == null ? null : rows.next();
        if (batch == null) {
            return null;
        }
        FlatVector keys = batch.flatColumn(keyChannel);
        int[] kept = new int[batch.rowCount()];
        VectorBuilder matched = new VectorBuilder(Layout.LONG, kept.length);
        for (int row = 0; row < kept.length; row++) {
            Integer position = positions.get(Values.read(keyType, keys, row));
            if (position != null) {
                kept[matched.size()] = row;
                matched.appendLong(position);
            }
        }
        int count = matched.size();
        return batch.select(kept, count).beside(Batch.of(count, matched.build()));
    }

    @Override
    public void close() {
        rows = null;
    }
}
