package dev.asterism.executor.lookup;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.profile.NodeProfile;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's lookup side. It numbers the distinct keys of a batch, looks each up once, and streams their matches. While
 * batches come with the same dictionary, it looks up only the entries that it has not met.
 */
final class KeyLookup {
    /** The id of a key with a NULL in it. */
    static final int NO_KEY = -1;

    private final LookupSource source;
    private final LookupSteps steps;
    private final List<DataType> types;
    private final List<DataType> keyTypes;
    private final int[] keyChannels;
    private final int[] outputChannels;
    private final KeyBatch keys;
    private final Reservation memory;
    private final @Nullable NodeProfile profile;

    private @Nullable KeyTable known;
    private @Nullable KeptMatches kept;
    private boolean keptIsDue;
    private boolean searching;
    /** For each key that the source was given, its id. */
    private int[] idOfPosition = {};

    KeyLookup(LookupJoinExec plan, LookupSource source, Reservation memory, @Nullable NodeProfile profile, Run run) {
        ParameterizedLookupExec lookup = plan.merge().lookup();
        this.source = source;
        this.memory = memory;
        this.profile = profile;
        steps = new LookupSteps(lookup, lookup.table().types().size(), true, run.evaluation());
        types = lookup.types();
        outputChannels = Rows.range(0, types.size());
        keyChannels = new int[plan.keys().size()];
        keyTypes = new ArrayList<>(keyChannels.length);
        for (JoinKey key : plan.keys()) {
            keyChannels[keyTypes.size()] = key.probeChannel();
            keyTypes.add(types.get(key.buildChannel()));
        }
        keys = new KeyBatch(keyTypes);
    }

    /** Turns to a batch, and gives the id of each row's key. */
    int[] start(Batch input) {
        KeyTable table = tableFor(input);
        keys.load(input, keyChannels);
        int[] ids = new int[input.rowCount()];
        int nextNew = table.size();
        table.findOrAdd(keys, ids);
        int[] firstRows = new int[table.size() - nextNew];
        idOfPosition = new int[firstRows.length];
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            boolean isNew = ids[row] == nextNew;
            nextNew += isNew ? 1 : 0;
            if (keys.hasNull(row)) {
                ids[row] = NO_KEY;
            } else if (isNew) {
                idOfPosition[count] = ids[row];
                firstRows[count++] = row;
            }
        }
        searching = count > 0;
        if (searching) {
            List<FlatVector> distinct = new ArrayList<>(keyChannels.length);
            for (int channel : keyChannels) {
                distinct.add(input.column(channel).gather(firstRows, count).flatten());
            }
            source.start(distinct);
        }
        if (profile != null) {
            profile.count("batches", 1);
            profile.count("lookups", count);
        }
        return ids;
    }

    /** Ids are below this. */
    int keyCount() {
        return known == null ? 0 : known.size();
    }

    /** Null at the end; without rows, it means "call again". */
    @Nullable
    Matches next() {
        if (keptIsDue && kept != null) {
            keptIsDue = false;
            return kept.all();
        }
        Batch found = searching ? source.next() : null;
        if (found == null) {
            searching = false;
            return null;
        }
        Batch rows = steps.apply(found);
        if (rows.rowCount() == 0) {
            return Matches.NONE;
        }
        long[] positions = ((LongVector) rows.flatColumn(types.size())).values();
        int[] ids = new int[rows.rowCount()];
        Arrays.setAll(ids, row -> idOfPosition[(int) positions[row]]);
        Matches matches = new Matches(rows.project(outputChannels), ids);
        if (kept != null && !kept.add(matches)) {
            forgetMatches();
        }
        if (profile != null) {
            profile.addRows(ids.length);
        }
        return matches;
    }

    /** Says that the batch needs no more matches. */
    void stop() {
        source.stop();
    }

    /** The keys met so far if all their matches are kept, or else an empty table. */
    private KeyTable tableFor(Batch input) {
        FlatVector dictionary =
                keyChannels.length == 1 && input.column(keyChannels[0]) instanceof DictionaryVector coded
                        ? coded.dictionary()
                        : null;
        keptIsDue = dictionary != null && kept != null && kept.isFor(dictionary) && !searching;
        if (keptIsDue && known != null) {
            return known;
        }
        forgetMatches();
        if (known != null) {
            known.close();
        }
        kept = dictionary == null ? null : new KeptMatches(dictionary, types, memory);
        known = new KeyTable(keyTypes, memory);
        return known;
    }

    private void forgetMatches() {
        if (kept != null) {
            kept.close();
            kept = null;
        }
    }
}
