package dev.asterism.executor.scalar.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a text that a regular expression matches, and those that lie between its matches. */
public final class RegexParts {
    private RegexParts() {}

    /** For each match its groups, or the whole match if there are none. A group that took no part is null. */
    public static Stream<List<@Nullable String>> groups(Regex regex, byte[] text) {
        return regex.matches(text).map(offsets -> {
            List<@Nullable String> groups = new ArrayList<>();
            for (int start = offsets.length > 2 ? 2 : 0; start < offsets.length; start += 2) {
                groups.add(offsets[start] < 0 ? null : part(text, offsets[start], offsets[start + 1]));
            }
            return groups;
        });
    }

    /** An empty match does not split at either end of the text, or right after another match. */
    public static List<String> split(Regex regex, byte[] text) {
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (Iterator<int[]> matches = regex.matches(text).iterator(); matches.hasNext(); ) {
            int[] match = matches.next();
            if (match[0] < text.length && match[1] > from) {
                parts.add(part(text, from, match[0]));
                from = match[1];
            }
        }
        parts.add(part(text, from, text.length));
        return parts;
    }

    private static String part(byte[] text, int from, int to) {
        return new String(text, from, to - from, StandardCharsets.UTF_8);
    }
}
