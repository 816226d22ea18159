package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.suite.Query;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Changes the filters of a suite's queries, so that they select rows of little data. */
final class WiderFilters {
    private WiderFilters() {}

    /** Each line of the changes has a query's name, a part of its text and the replacement, with bars between. */
    static List<Query> apply(String changes, List<Query> queries) {
        Map<String, Query> byName = new LinkedHashMap<>();
        queries.forEach(query -> byName.put(query.name(), query));
        for (String line : changes.lines().toList()) {
            if (!line.startsWith("#")) {
                String[] fields = line.split(" +\\| ", 3);
                String sql = byName.get(fields[0]).sql();
                assertThat(sql).as(fields[0]).contains(fields[1]);
                byName.put(fields[0], new Query(fields[0], sql.replace(fields[1], fields[2])));
            }
        }
        return List.copyOf(byName.values());
    }
}
