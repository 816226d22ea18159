package dev.asterism.planner.schema;

import dev.asterism.storage.catalog.Catalog;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses which name was meant by one that means nothing. */
public final class Suggestions {
    private static final int MOST_EDITS = 3;
    private static final int MOST_OFFERED = 3;

    private Suggestions() {}

    /** An error's hint, such as {@code did you mean "sale"?}; empty if no name is close. */
    public static String offer(String written, Collection<String> names) {
        return offer(closest(written, names));
    }

    /** As {@link #offer} for a column. A star prefixes a column with its role only where names clash, so either may be meant. */
    public static String offerColumn(String written, List<String> names) {
        String folded = Catalog.fold(written);
        List<String> prefixed = names.stream()
                .filter(name -> Catalog.fold(name).endsWith("_" + folded))
                .toList();
        List<String> meant = prefixed.isEmpty() ? closest(written, names) : prefixed;
        return offer(
                meant.isEmpty()
                        ? names.stream()
                                .filter(name -> folded.endsWith("_" + Catalog.fold(name)))
                                .toList()
                        : meant);
    }

    public static String offer(List<String> meant) {
        return meant.isEmpty()
                ? ""
                : meant.stream()
                        .distinct()
                        .limit(MOST_OFFERED)
                        .collect(Collectors.joining("\" or \"", "did you mean \"", "\"?"));
    }

    /** The names that take the fewest edits, if those change no more than half of what was written. */
    static List<String> closest(String written, Collection<String> names) {
        String folded = Catalog.fold(written);
        LevenshteinDistance edits = new LevenshteinDistance(Math.min(MOST_EDITS, folded.length() / 2));
        TreeMap<Integer, List<String>> byEdits = names.stream()
                .collect(Collectors.groupingBy(
                        name -> edits.apply(folded, Catalog.fold(name)), TreeMap::new, Collectors.toList()));
        Map.Entry<Integer, List<String>> best = byEdits.ceilingEntry(0);
        return best == null ? List.of() : best.getValue();
    }
}
