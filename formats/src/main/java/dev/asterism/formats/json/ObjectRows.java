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
import dev.asterism.storage.vector.VectorBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Turns the objects of one chunk into batches, on any one thread. */
final class ObjectRows implements JsonFile.Sink<ParsedRows> {
    private static final int MAX_PREDICTED = 1 << 9;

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

    private @Nullable PlainLine plain;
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
    public int matchPlain(int from) {
        return plain == null ? PlainLine.NO_MATCH : plain.match(from);
    }

    @Override
    public void readPlain(ObjectCursor object) {
        PlainLine line = Objects.requireNonNull(plain);
        startRow(object);
        byte[] data = object.data();
        int filled = 0;
        int column = 0;
        try {
            for (int place = 0; place < line.count(); place++) {
                column = expected.get(place).column();
                if (column >= 0) {
                    converters[column].appendScalar(
                            line.token(place), data, line.start(place), line.end(place), unfilled(column, object));
                    filled++;
                }
            }
        } catch (AmbiguousValue | AsterismException failure) {
            throw badValue(failure, column, object);
        }
        appendNulls(filled, object);
    }

    @Override
    public void read(ObjectCursor object) throws IOException {
        if (plain == null && Arrays.stream(converters).allMatch(ValueConverter::takesScalars)) {
            plain = new PlainLine(object.data());
        }
        startRow(object);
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
                } else {
                    converters[column].append(token, object, unfilled(column, object));
                    filled++;
                }
            }
        } catch (AmbiguousValue | AsterismException failure) {
            throw badValue(failure, column, object);
        }
        appendNulls(filled, object);
    }

    private void startRow(ObjectCursor object) {
        if (rows.needsBatch()) {
            rows.startBatch(object.linesLikeThis());
        }
    }

    private VectorBuilder unfilled(int column, ObjectCursor object) {
        if (rows.isFilled(column)) {
            throw new BadRecord(
                    SqlState.BAD_FILE_FORMAT, object.line(), job.wanted().get(column), "the object has this key twice");
        }
        return rows.builder(column);
    }

    /** For the keys that the object lacks. */
    private void appendNulls(int filled, ObjectCursor object) {
        for (int column = 0; filled < converters.length && column < converters.length; column++) {
            try {
                if (!rows.isFilled(column)) {
                    converters[column].appendNull(rows.builder(column));
                }
            } catch (AsterismException notNull) {
                throw badValue(notNull, column, object);
            }
        }
    }

    private BadRecord badValue(RuntimeException failure, int column, ObjectCursor object) {
        int field = job.wanted().get(column);
        return failure instanceof AsterismException refusal
                ? BadRecord.ofValue(object.line(), field, converters[column].lastValue(), refusal, "")
                : BadRecord.ofDoubt((AmbiguousValue) failure, object.line(), field);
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
        if (plain != null && place < MAX_PREDICTED) {
            plain.expect(place, key.name().asQuotedUTF8());
        }
        return key;
    }

    private Key newKey(String name) {
        int column = job.columnOfKey().applyAsInt(name);
        leavesOut |= column == ColumnMatch.NO_COLUMN;
        // Jackson cannot encode half of a surrogate pair.
        return new Key(
                new SerializedString(StandardCharsets.UTF_8
                        .decode(StandardCharsets.UTF_8.encode(name))
                        .toString()),
                job.wanted().indexOf(column));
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
