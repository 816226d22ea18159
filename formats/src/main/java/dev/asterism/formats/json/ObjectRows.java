package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.ParsedRows;
import dev.asterism.formats.spelling.AmbiguousValue;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Turns the objects of one chunk into batches, on any one thread. */
final class ObjectRows implements JsonFile.Sink<ParsedRows> {
    private static final int MAX_PREDICTED = 1 << 12;

    /**
     * What is the same for every chunk.
     *
     * @param wanted the places among {@code columns} of each batch's columns
     * @param columnOfKey gives a place among {@code columns}, or {@link ColumnMatch#NO_COLUMN}
     */
    record Job(
            List<FileColumn> columns,
            List<Integer> wanted,
            ToIntFunction<String> columnOfKey,
            Conventions conventions,
            @Nullable EpochUnit epoch,
            boolean setsAside,
            WorkContext context) {}

    /** A key, and its column of the batch; -1 if it has none. */
    private record Key(SerializedString name, int column) {}

    private final Job job;
    private final ValueConverter[] converters;
    private final ParsedRows rows;
    private final Map<String, Key> keys = new HashMap<>();
    /** The keys of the last object in their order, which Jackson can match without looking them up. */
    private final List<Key> expected = new ArrayList<>();

    private boolean leavesOut;

    ObjectRows(Job job) {
        this.job = job;
        this.converters = job.wanted().stream()
                .map(place -> new ValueConverter(
                        job.columns().get(place),
                        place,
                        job.conventions(),
                        job.epoch(),
                        job.context().timeZone()))
                .toArray(ValueConverter[]::new);
        this.rows = new ParsedRows(
                job.wanted().stream().map(job.columns()::get).toList(),
                job.context().batchRows(),
                job.setsAside());
    }

    @Override
    public void read(ObjectCursor object) throws IOException {
        if (rows.needsBatch()) {
            rows.startBatch(object.linesLikeThis());
        }
        JsonParser parser = object.parser();
        int filled = 0;
        int column = 0;
        try {
            Key key;
            for (int place = 0; (key = nextKey(parser, place)) != null; place++) {
                JsonToken token = parser.nextToken();
                column = key.column();
                if (column < 0) {
                    parser.skipChildren();
                } else if (rows.isFilled(column)) {
                    throw new BadRecord(
                            SqlState.BAD_FILE_FORMAT,
                            object.line(),
                            job.wanted().get(column),
                            "the object has this key twice");
                } else {
                    converters[column].append(token, object, rows.builder(column));
                    filled++;
                }
            }
            for (column = 0; filled < converters.length && column < converters.length; column++) {
                if (!rows.isFilled(column)) {
                    converters[column].append(JsonToken.VALUE_NULL, object, rows.builder(column));
                }
            }
        } catch (AmbiguousValue ambiguous) {
            throw BadRecord.ofDoubt(ambiguous, object.line(), job.wanted().get(column));
        } catch (AsterismException failure) {
            throw BadRecord.ofValue(
                    object.line(), job.wanted().get(column), converters[column].lastValue(object), failure, "");
        }
    }

    /** Null at the end of the object. */
    private @Nullable Key nextKey(JsonParser parser, int place) throws IOException {
        if (place >= expected.size()) {
            parser.nextToken();
        } else if (parser.nextFieldName(expected.get(place).name())) {
            return expected.get(place);
        }
        if (parser.currentToken() != JsonToken.FIELD_NAME) {
            return null;
        }
        Key key = keys.computeIfAbsent(parser.currentName(), this::newKey);
        if (place < expected.size()) {
            expected.set(place, key);
        } else if (place < MAX_PREDICTED) {
            expected.add(key);
        }
        return key;
    }

    private Key newKey(String name) {
        int column = job.columnOfKey().applyAsInt(name);
        leavesOut |= column == ColumnMatch.NO_COLUMN;
        return new Key(new SerializedString(name), job.wanted().indexOf(column));
    }

    @Override
    public void accept(int line) {
        rows.endRow(line);
    }

    @Override
    public void reject(BadRecord fault, String text) {
        if (rows.needsBatch()) {
            rows.reject(fault, text);
        } else {
            rows.rejectRow(fault, text);
        }
    }

    @Override
    public ParsedRows finish() {
        Arrays.stream(converters).forEach(converter -> rows.note(converter.notes()));
        if (leavesOut) {
            rows.note(List.of("keys that name no column were left out"));
        }
        return rows.finish();
    }
}
