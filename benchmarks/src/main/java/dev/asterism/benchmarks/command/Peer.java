package dev.asterism.benchmarks.command;

/** What Asterism's times are divided by. */
enum Peer {
    DUCKDB("DuckDB"),
    /** Asterism with {@code star_rewrite = off}, over the queries for which the rule fires. */
    RULE_OFF("rule off"),
    /** SSB's fact table, for queries on the flat star that use only its columns. */
    FACT_TABLE("fact table"),
    /** A filter that is written out, for SSB under a row policy. */
    FILTER("filter");

    private final String label;

    Peer(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }
}
