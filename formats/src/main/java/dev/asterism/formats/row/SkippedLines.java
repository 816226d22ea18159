package dev.asterism.formats.row;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the lines that are no rows, by the words that follow "3 lines" in a notice. */
public final class SkippedLines {
    private final Map<String, Long> counts = new LinkedHashMap<>();

    public void add(String reason) {
        counts.merge(reason, 1L, Long::sum);
    }

    public void addAll(SkippedLines others) {
        others.counts.forEach((reason, count) -> counts.merge(reason, count, Long::sum));
    }

    public List<String> notices() {
        return counts.entrySet().stream()
                .map(each ->
                        "%d %s %s".formatted(each.getValue(), each.getValue() == 1 ? "line" : "lines", each.getKey()))
                .toList();
    }
}
