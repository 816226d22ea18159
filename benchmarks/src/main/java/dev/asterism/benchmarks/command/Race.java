package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.answer.Agreement;
import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.suite.FlatSsb;
import dev.asterism.benchmarks.suite.Query;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times queries on two loaded engines. Each round runs every query once on each, so that both meet the same noise. */
final class Race {
    private record Lane(Query query, Timings ours, Timings theirs) {
        double ratio() {
            return ours.warm() / theirs.warm();
        }
    }

    private final Connection asterism;
    private final Connection other;
    private final Peer peer;
    private final List<Lane> lanes;
    private final Map<Query, String> failures = new LinkedHashMap<>();

    Race(Connection asterism, Connection other, Peer peer, List<Query> queries) {
        this.asterism = asterism;
        this.other = other;
        this.peer = peer;
        lanes = queries.stream()
                .map(query -> new Lane(query, new Timings(asterism, query.sql()), new Timings(other, peerSql(query))))
                .toList();
    }

    /** Prints the table of times, and returns whether every answer agreed. */
    boolean run(int warmRuns, PrintWriter out) {
        for (int round = 0; round <= warmRuns; round++) {
            for (Lane lane : soundLanes()) {
                try {
                    lane.ours().measure();
                    lane.theirs().measure();
                    if (round == warmRuns) {
                        compareAnswers(lane.query());
                    }
                } catch (SQLException e) {
                    failures.put(lane.query(), e.getMessage());
                }
            }
        }
        print(out);
        return failures.isEmpty();
    }

    private void compareAnswers(Query query) throws SQLException {
        Answer expected = Answer.of(other, peerSql(query));
        Agreement.difference(query.sql(), asterism, other, expected)
                .ifPresent(difference -> failures.put(query, difference));
    }

    private String peerSql(Query query) {
        return peer == Peer.FACT_TABLE ? FlatSsb.onFactTable(query.sql()) : query.sql();
    }

    private List<Lane> soundLanes() {
        return lanes.stream()
                .filter(lane -> !failures.containsKey(lane.query()))
                .toList();
    }

    private void print(PrintWriter out) {
        out.printf("%n%-6s %21s %21s%n", "", "cold, ms", "warm median, ms");
        out.printf(
                "%-6s %10s %10s %10s %10s %7s%n", "query", "Asterism", peer.label(), "Asterism", peer.label(), "ratio");
        for (Lane lane : soundLanes()) {
            out.printf(
                    Locale.ROOT,
                    "%-6s %10.1f %10.1f %10.1f %10.1f %7.2f%n",
                    lane.query().name(),
                    lane.ours().cold(),
                    lane.theirs().cold(),
                    lane.ours().warm(),
                    lane.theirs().warm(),
                    lane.ratio());
        }
        failures.forEach((query, reason) -> out.printf("%-6s FAILED: %s%n", query.name(), reason));
        out.printf("%n%d of %d answers agree.%n", soundLanes().size(), lanes.size());
        soundLanes().stream()
                .mapToDouble(lane -> Math.log(lane.ratio()))
                .average()
                .ifPresent(mean -> out.printf(Locale.ROOT, "Geometric mean of warm ratios: %.2f%n", Math.exp(mean)));
    }
}
