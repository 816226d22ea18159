package dev.asterism.engine.rollup;

import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the few rollups that would have saved some queries the most time for their size. One thread uses it, once. */
public final class RollupAdvisor {
    private static final int MOST_ADVICE = 10;
    private static final int MOST_DEMANDS = 50;

    /** A row of a rollup takes about as long to read as this many fact rows. */
    private static final double ROW_COST = 4;

    /** Each rollup is charged this much beside its rows, so that one is preferred to two that are no smaller together. */
    private static final double FIXED_BYTES = 1 << 18;

    private static final double MEASURE_BYTES = 3;

    /** Advice must save this share of the time. */
    private static final double LEAST_GAIN = 0.01;

    /** Runs a query that gives one number. */
    public interface Counter {
        long count(String sql);
    }

    /**
     * One statement to run.
     *
     * @param queries how many aggregates of the queries it would have answered
     * @param millisSaved beyond what the advice before it saves
     */
    public record Advice(int rank, String statement, long rows, long bytes, long queries, double millisSaved) {}

    private static final class Demand {
        long runs;
        double millis;
        /** The share of that time which it would still take, given the advice so far. */
        double share = 1;
    }

    private final Snapshot snapshot;
    private final Counter counter;
    private final Map<Proposal, Demand> demands = new LinkedHashMap<>();
    private final Map<String, Long> counts = new HashMap<>();

    public RollupAdvisor(Snapshot snapshot, Counter counter) {
        this.snapshot = snapshot;
        this.counter = counter;
    }

    /** Notes that an aggregate, which a rollup of this shape would answer, ran some times and took so long in all. */
    public void note(RollupShape wanted, long runs, double millis) {
        Demand demand = demands.computeIfAbsent(Proposal.of(wanted, wanted.fact(snapshot)), same -> new Demand());
        demand.runs += runs;
        demand.millis += millis;
    }

    /** The test says whether a query would be a rollup. */
    public List<Advice> advise(Predicate<String> isRollup) {
        demands.keySet()
                .retainAll(demands.entrySet().stream()
                        .sorted(Comparator.comparingDouble(each -> -each.getValue().millis))
                        .map(Map.Entry::getKey)
                        .filter(proposal -> isRollup.test(proposal.query()))
                        .limit(MOST_DEMANDS)
                        .toList());
        double total =
                demands.values().stream().mapToDouble(demand -> demand.millis).sum();
        Set<Proposal> candidates = candidates();
        Set<String> names = new HashSet<>();
        snapshot.catalog().all().forEach(each -> names.add(Catalog.fold(each.name())));
        List<Advice> advice = new ArrayList<>();
        while (advice.size() < MOST_ADVICE) {
            Proposal best = candidates.stream()
                    .filter(candidate -> gain(candidate) > LEAST_GAIN * total)
                    .max(Comparator.comparingDouble(candidate -> gain(candidate) / (bytes(candidate) + FIXED_BYTES)))
                    .orElse(null);
            if (best == null) {
                break;
            }
            TableDefinition fact = best.fact().table();
            advice.add(new Advice(
                    advice.size() + 1,
                    "CREATE MATERIALIZED VIEW %s.%s AS %s"
                            .formatted(
                                    ShapeSql.quote(fact.schema()),
                                    ShapeSql.quote(Proposal.unused(fact.name() + "_rollup", names)),
                                    best.query()),
                    Math.round(rows(best)),
                    Math.round(bytes(best)),
                    servedBy(best).mapToLong(demand -> demand.runs).sum(),
                    gain(best)));
            servedBy(best).forEach(demand -> demand.share = share(best));
        }
        return advice;
    }

    /** What each demand asks for, and what grows from it by taking in others, the cheapest first, while it stays useful. */
    private Set<Proposal> candidates() {
        Set<Proposal> candidates = new LinkedHashSet<>();
        for (Proposal first : demands.keySet()) {
            Proposal grown = first;
            while (grown != null && share(grown) < 1 && candidates.add(grown)) {
                Proposal last = grown;
                grown = demands.keySet().stream()
                        .filter(other -> !last.covers(other))
                        .flatMap(other -> last.merged(other).stream())
                        .min(Comparator.comparingDouble(this::rows))
                        .orElse(null);
            }
        }
        return candidates;
    }

    private Stream<Demand> servedBy(Proposal proposal) {
        double share = share(proposal);
        return demands.entrySet().stream()
                .filter(each -> share < each.getValue().share && proposal.covers(each.getKey()))
                .map(Map.Entry::getValue);
    }

    private double gain(Proposal proposal) {
        double share = share(proposal);
        return servedBy(proposal)
                .mapToDouble(demand -> demand.millis * (demand.share - share))
                .sum();
    }

    /** The share of a query's time that is left with this rollup. */
    private double share(Proposal proposal) {
        return Math.min(1, ROW_COST * rows(proposal) / facts(proposal));
    }

    private double facts(Proposal proposal) {
        return (double) Math.max(1, snapshot.data(proposal.fact().table().id()).rowCount());
    }

    /** Sorted keys take about half the bits that tell their values apart. */
    private double bytes(Proposal proposal) {
        double rows = rows(proposal);
        double keyBits = proposal.keys().size() + Math.log1p(rows) / Math.log(2) / 2;
        return rows * (keyBits / Byte.SIZE + MEASURE_BYTES * proposal.measures().size());
    }

    /** How many of the keys' combinations the facts fill, if they fall among them by chance. */
    private double rows(Proposal proposal) {
        double combinations = 1;
        for (Map.Entry<String, Proposal.Join> join : proposal.joins().entrySet()) {
            Map<String, Proposal.Key> keys = new TreeMap<>(proposal.keys());
            keys.values().removeIf(key -> !key.alias().equals(join.getKey()));
            TableDefinition table = join.getValue().table();
            String from = "%s.%s AS %s"
                    .formatted(
                            ShapeSql.quote(table.schema()),
                            ShapeSql.quote(table.name()),
                            ShapeSql.quote(join.getKey()));
            if (join.getValue().equals(proposal.fact())) {
                for (Map.Entry<String, Proposal.Key> key : keys.entrySet()) {
                    ColumnDefinition column = key.getValue().column();
                    combinations *= Math.max(
                            1,
                            column == null
                                    ? count("SELECT approx_count_distinct(%s) FROM %s".formatted(key.getKey(), from))
                                    : snapshot.data(table.id())
                                            .statistics(column.id())
                                            .distinctCount());
                }
            } else if (!keys.isEmpty()) {
                // A dimension's columns often follow from each other, as a region does from a city, so they are counted
                // together.
                combinations *= Math.max(
                        1,
                        count("SELECT count(*) FROM (SELECT 1 FROM %s GROUP BY %s) AS groups"
                                .formatted(from, String.join(", ", keys.keySet()))));
            }
        }
        return -combinations * Math.expm1(-facts(proposal) / combinations);
    }

    private double count(String sql) {
        return (double) counts.computeIfAbsent(sql, counter::count);
    }
}
