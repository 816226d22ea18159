package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What SQL's functions ask of a regular expression, in one text after another. Positions count characters. For one thread. */
public final class RegexMatcher {
    private static final int USUAL_RESULT_BYTES = 1 << 10;

    private final RegexSearch search;
    private final int groupCount;
    private final boolean global;

    /** Where a replacement's result is put together. */
    private byte[] result = {};

    private int resultLength;

    RegexMatcher(RegexSearch search, int groupCount, boolean global) {
        this.search = search;
        this.groupCount = groupCount;
        this.global = global;
    }

    /** Turns to a text. */
    public RegexMatcher in(byte[] text, int from, int to) {
        search.in(text, from, to);
        return this;
    }

    public RegexMatcher in(byte[] text) {
        return in(text, 0, text.length);
    }

    /** Whether the flags ask for every match. */
    public boolean isGlobal() {
        return global;
    }

    public boolean occurs() {
        return search.occurs();
    }

    /** The first group of the first match, or all of it when there is no group. */
    public byte @Nullable [] firstGroup() {
        return substring(1, 1, Math.min(groupCount, 1));
    }

    /** The groups of the first match, or the whole of it if there are none. A group that took no part is null. */
    public @Nullable List<@Nullable String> firstGroups() {
        return search.find(search.textStart) ? groups() : null;
    }

    /** The same for each match in turn. The stream must be read before the matcher turns to another text. */
    public Stream<List<@Nullable String>> allGroups() {
        return Stream.iterate(search.find(search.textStart), found -> found, found -> search.findNext())
                .map(found -> groups());
    }

    /** The parts between the matches. An empty match does not split at either end of the text, or right after another. */
    public List<String> split() {
        List<String> parts = new ArrayList<>();
        int from = search.textStart;
        for (boolean found = search.find(from); found; found = search.findNext()) {
            if (search.start(0) < search.textEnd && search.end(0) > from) {
                parts.add(part(from, search.start(0)));
                from = search.end(0);
            }
        }
        parts.add(part(from, search.textEnd));
        return parts;
    }

    public long count(long start) {
        long count = 0;
        for (boolean found = findFrom(start); found; found = search.findNext()) {
            count++;
        }
        return count;
    }

    public byte @Nullable [] substring(long start, long occurrence, long group) {
        return find(start, occurrence, group) ? search.group(groupIndex(group)) : null;
    }

    /** The position where a match starts, or the one after it; 0 when there is none. */
    public int position(long start, long occurrence, boolean after, long group) {
        if (!find(start, occurrence, group)) {
            return 0;
        }
        int offset = after ? search.end(groupIndex(group)) : search.start(groupIndex(group));
        return offset < 0 ? 0 : Utf8.length(search.text, search.textStart, offset) + 1;
    }

    /** Replaces one occurrence, or every one for 0. The replacement may name the match, {@code \&}, and its groups. */
    public byte[] replace(byte[] replacement, long start, long occurrence) {
        checkAtLeast(occurrence, 0, "occurrence");
        resultLength = 0;
        int copied = search.textStart;
        long seen = 0;
        for (boolean found = findFrom(start); found; found = search.findNext()) {
            if (++seen == occurrence || occurrence == 0) {
                write(search.text, copied, search.start(0));
                expand(replacement);
                copied = search.end(0);
            }
            if (seen == occurrence) {
                break;
            }
        }
        write(search.text, copied, search.textEnd);
        byte[] replaced = Arrays.copyOf(result, resultLength);
        result = result.length > USUAL_RESULT_BYTES ? new byte[0] : result;
        return replaced;
    }

    private List<@Nullable String> groups() {
        List<@Nullable String> groups = new ArrayList<>();
        for (int group = Math.min(groupCount, 1); group <= groupCount; group++) {
            groups.add(search.start(group) < 0 ? null : part(search.start(group), search.end(group)));
        }
        return groups;
    }

    private String part(int from, int to) {
        return new String(search.text, from, to - from, StandardCharsets.UTF_8);
    }

    private boolean find(long start, long occurrence, long group) {
        checkAtLeast(occurrence, 1, "occurrence");
        checkAtLeast(group, 0, "group");
        boolean found = findFrom(start);
        for (long seen = 1; found && seen < occurrence; seen++) {
            found = search.findNext();
        }
        return found && group <= Math.max(groupCount, 1);
    }

    /** An expression with no group counts as its own first. */
    private int groupIndex(long group) {
        return (int) Math.min(group, groupCount);
    }

    private boolean findFrom(long start) {
        checkAtLeast(start, 1, "start position");
        return start == 1
                ? search.find(search.textStart)
                : start <= Utf8.length(search.text, search.textStart, search.textEnd) + 1L
                        && search.find(Utf8.skip(search.text, search.textStart, search.textEnd, start - 1));
    }

    private void expand(byte[] replacement) {
        int offset = 0;
        while (offset < replacement.length) {
            byte character = replacement[offset++];
            int next = character == '\\' && offset < replacement.length ? replacement[offset] : ' ';
            if (next == '&' || (next >= '1' && next <= '9')) {
                int group = next == '&' ? 0 : next - '0';
                if (group <= groupCount && search.start(group) >= 0) {
                    write(search.text, search.start(group), search.end(group));
                }
                offset++;
            } else {
                write(replacement, offset - 1, offset);
                offset += next == '\\' ? 1 : 0;
            }
            TextLimit.checkValue(resultLength);
        }
    }

    private void write(byte[] bytes, int from, int to) {
        if (to - from > result.length - resultLength) {
            result = Arrays.copyOf(result, Math.max(resultLength + to - from, 2 * result.length));
        }
        if (to > from) {
            System.arraycopy(bytes, from, result, resultLength, to - from);
            resultLength += to - from;
        }
    }

    private static void checkAtLeast(long value, int least, String what) {
        if (value < least) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "the %s must be at least %d, not %d".formatted(what, least, value));
        }
    }
}
