package dev.asterism.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Thirty queries of web analytics over one wide table, with ten million events for each unit of scale. */
public final class Events implements Suite {
    private static final long EVENTS = 10_000_000;
    private static final SuiteTable TABLE = new SuiteTable("events", EventRows.COLUMNS, "");
    private static final List<String> NAMES = List.of(
            "all_rows",
            "time_span",
            "from_ads",
            "totals",
            "by_campaign",
            "visitors",
            "distinct_urls",
            "distinct_phrases",
            "region_visitors",
            "region_report",
            "phone_visitors",
            "top_phrases",
            "phrase_visitors",
            "top_visitors",
            "visitor_phrases",
            "each_event",
            "top_urls",
            "one_visitor",
            "url_contains",
            "title_search",
            "latest",
            "first_matches",
            "slowest",
            "first_phrases",
            "url_lengths",
            "referrer_hosts",
            "load_percentiles",
            "site_pages",
            "site_sources",
            "by_minute");

    @Override
    public List<SuiteTable> tables() {
        return List.of(TABLE);
    }

    @Override
    public void generate(double scale, Path folder) throws IOException {
        long count = Math.round(EVENTS * scale);
        EventRows rows = new EventRows(count);
        List<String> header = Stream.of(EventRows.COLUMNS.split(",\\s*(?=[a-z])", -1))
                .map(column -> column.substring(0, column.indexOf(' ')))
                .toList();
        try (TableFile file = new TableFile(TABLE.file(folder), header)) {
            for (long row = 0; row < count; row++) {
                file.write(rows.next());
            }
        }
    }

    @Override
    public List<Query> queries() {
        return NAMES.stream().map(name -> Query.read("events", name)).toList();
    }

    @Override
    public Map<String, List<String>> spareLiterals() {
        return Map.of(
                "garden",
                List.of("kitchen", "travel", "music", "camera"),
                "0.95",
                List.of("0.9", "0.5", "0.99"),
                "5715306481986817959",
                List.of("8927971578246012719", "3250310211812587376", "1516026450013120342"));
    }
}
