package dev.asterism.benchmarks.command;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The outcome of a race: the queries whose answers agreed, and why the others failed. */
record Results(Peer peer, List<Lane> lanes, Map<Lane, String> failures) {
    double geometricMean(ToDoubleFunction<Lane> figure) {
        return Math.exp(
                lanes.stream().mapToDouble(figure).map(Math::log).average().orElse(Double.NaN));
    }

    void printQueries(PrintWriter out) {
        out.printf("%n%-15s %21s %21s%n", "", "cold, ms", "warm median, ms");
        out.printf(
                "%-15s %10s %10s %10s %10s %7s%n",
                "query", "Asterism", peer.label(), "Asterism", peer.label(), "ratio");
        for (Lane lane : lanes) {
            out.printf(
                    Locale.ROOT,
                    "%-15s %10.1f %10.1f %10.1f %10.1f %7.2f%s%n",
                    lane.query().name(),
                    lane.ours().get(0),
                    lane.theirs().get(0),
                    Lane.warm(lane.ours()),
                    Lane.warm(lane.theirs()),
                    lane.ratio(),
                    lane.varies() ? "" : "  (literals did not change)");
        }
        failures.forEach(
                (lane, reason) -> out.printf("%-15s FAILED: %s%n", lane.query().name(), reason));
    }

    void print(PrintWriter out) {
        printQueries(out);
        out.printf("%n%d of %d answers agree.%n", lanes.size(), lanes.size() + failures.size());
        lanes.stream().max(Comparator.comparingDouble(Lane::ratio)).ifPresent(worst -> {
            out.printf(
                    Locale.ROOT,
                    "Geometric mean of warm ratios: %.2f (%.1f ms against %.1f); the highest is %.2f, for %s%n",
                    geometricMean(Lane::ratio),
                    geometricMean(lane -> Lane.warm(lane.ours())),
                    geometricMean(lane -> Lane.warm(lane.theirs())),
                    worst.ratio(),
                    worst.query().name());
            out.printf(
                    Locale.ROOT,
                    "Geometric mean of cold ratios: %.2f%n",
                    geometricMean(lane -> lane.ours().get(0) / lane.theirs().get(0)));
        });
    }
}
