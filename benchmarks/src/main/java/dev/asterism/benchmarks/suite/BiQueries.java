package dev.asterism.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Twenty queries of the kinds that dashboards send, over TPC-H's tables. */
public final class BiQueries implements Suite {
    private static final List<String> NAMES = List.of(
            "left_join",
            "full_join",
            "never_sold",
            "distinct_buyers",
            "distinct_many",
            "million_groups",
            "million_pairs",
            "like_infix",
            "like_names",
            "case_pivot",
            "case_bands",
            "running_total",
            "rank_in_group",
            "order_gaps",
            "top_rows",
            "top_customers",
            "rollup",
            "cube",
            "monthly_trend",
            "days_late");

    private final Suite tpch = new Tpch();

    @Override
    public List<SuiteTable> tables() {
        return tpch.tables();
    }

    @Override
    public void generate(double scale, Path folder) throws IOException {
        tpch.generate(scale, folder);
    }

    @Override
    public List<Query> queries() {
        return NAMES.stream().map(name -> Query.read("bi", name)).toList();
    }
}
