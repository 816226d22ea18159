package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.asterism.formats.chunk.ChunkPass;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.formats.row.Pass;
import dev.asterism.formats.spelling.ColumnProfile;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The keys of some objects, in the order in which they first appear, and what their values could be. */
final class KeySurvey implements JsonFile.Sink<KeySurvey> {
    private static final int MAX_KEYS = 4096;

    /** How much is asked about the values. */
    enum Depth {
        KEYS,
        /** The types that the values have. Of the strings, only dates and times are not text. */
        TYPES,
        /** How the strings spell numbers and dates. */
        SPELLINGS
    }

    final Map<String, ColumnProfile> profiles = new LinkedHashMap<>();
    /** The keys that have an object or an array. */
    final Set<String> nested = new HashSet<>();

    long objects;

    private final Depth depth;
    private @Nullable BadRecord fault;

    KeySurvey(Depth depth) {
        this.depth = depth;
    }

    /** Reads files until enough is known. Malformed lines are left for the load to report, unless there are no others. */
    static KeySurvey of(List<JsonFile> files, Depth depth, Predicate<KeySurvey> enough, WorkContext context) {
        KeySurvey total = new KeySurvey(depth);
        for (JsonFile file : files) {
            try (Pass<KeySurvey> pass =
                    file.pass(List.of(), ChunkPass.CHUNK_BYTES, context, () -> new KeySurvey(depth))) {
                for (KeySurvey part = pass.next(); part != null; part = pass.next()) {
                    total.add(part, file);
                    if (total.objects == 0 && part.fault != null) {
                        throw part.fault.locate(pass.origin(), pass.line());
                    }
                    if (enough.test(total)) {
                        return total;
                    }
                }
            }
        }
        return total;
    }

    private void add(KeySurvey later, JsonFile file) {
        later.profiles.forEach((key, profile) -> profile(key).merge(profile));
        nested.addAll(later.nested);
        objects += later.objects;
        if (profiles.size() > MAX_KEYS) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "%s has more than %d different keys".formatted(file.name(), MAX_KEYS));
        }
    }

    List<String> keys() {
        return List.copyOf(profiles.keySet());
    }

    private ColumnProfile profile(String key) {
        return profiles.computeIfAbsent(key, unused -> new ColumnProfile(true));
    }

    @Override
    public void read(ObjectCursor object) throws IOException {
        JsonParser parser = object.parser();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (profiles.size() <= MAX_KEYS) {
                addValue(key, token, object);
            }
            parser.skipChildren();
        }
    }

    private void addValue(String key, JsonToken token, ObjectCursor object) throws IOException {
        ColumnProfile profile = profile(key);
        if (depth == Depth.KEYS || token == JsonToken.VALUE_NULL) {
            return;
        }
        if (token.isStructStart()) {
            nested.add(key);
        } else if (token.isNumeric()) {
            int length = object.readScalar();
            profile.addNumber(object.value(), 0, length);
        } else if (token.isBoolean() || depth == Depth.SPELLINGS) {
            profile.add(object.parser().getText());
        } else if (!profile.hasText()) {
            profile.addString(object.parser().getText());
        }
    }

    @Override
    public void accept(int line) {
        objects++;
    }

    @Override
    public void reject(BadRecord bad, String text) {
        fault = fault == null ? bad : fault;
    }

    @Override
    public KeySurvey finish() {
        return this;
    }
}
