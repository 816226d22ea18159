package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.answer.Agreement;
import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.suite.FlatSsb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * Times queries on two loaded engines. Each round runs every query once on each, so that both meet the same noise, and
 * they go first in turn.
 */
final class Race {
    private final Connection asterism;
    private final Connection other;
    private final Peer peer;
    private final List<Lane> lanes;
    private final Map<Lane, Boolean> findsRows = new HashMap<>();
    private final Map<Lane, String> failures = new LinkedHashMap<>();

    Race(Connection asterism, Connection other, Peer peer, List<Lane> lanes) {
        this.asterism = asterism;
        this.other = other;
        this.peer = peer;
        this.lanes = lanes;
    }

    /** A cold round, then the warm ones. Answers are compared for each query's own text and for its last variant. */
    Results run(int warmRuns) {
        for (int round = 0; round <= warmRuns; round++) {
            for (Lane lane : soundLanes()) {
                try {
                    String text = measure(lane, round % 2 == 0);
                    if (round == warmRuns) {
                        for (String sql :
                                new LinkedHashSet<>(List.of(lane.query().sql(), text))) {
                            Agreement.difference(sql, asterism, other, Answer.of(other, peerSql(sql)))
                                    .ifPresent(difference -> failures.put(lane, difference));
                        }
                    }
                } catch (SQLException e) {
                    failures.put(lane, e.getMessage());
                }
            }
        }
        return new Results(peer, soundLanes(), failures);
    }

    /** Literals that contradict each other leave nothing to do, so a variant that finds no rows is not counted. */
    private String measure(Lane lane, boolean oursFirst) throws SQLException {
        while (true) {
            String text = lane.nextText();
            Reading first = oursFirst ? Reading.of(asterism, text) : Reading.of(other, peerSql(text));
            Reading second = oursFirst ? Reading.of(other, peerSql(text)) : Reading.of(asterism, text);
            if (first.found() != second.found()) {
                throw new SQLException("only one engine found rows for " + text.replaceAll("\\s+", " "));
            }
            if (findsRows.computeIfAbsent(lane, key -> first.found()) && !first.found()) {
                lane.discard(text);
            } else {
                lane.ours().add((oursFirst ? first : second).millis());
                lane.theirs().add((oursFirst ? second : first).millis());
                return text;
            }
        }
    }

    private String peerSql(String sql) {
        return peer == Peer.FACT_TABLE ? FlatSsb.onFactTable(sql) : sql;
    }

    private List<Lane> soundLanes() {
        return lanes.stream().filter(lane -> !failures.containsKey(lane)).toList();
    }
}
