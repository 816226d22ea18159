package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.suite.Query;
import java.util.ArrayList;
import java.util.List;

/** One query of a race: its texts, and each engine's times. */
final class Lane {
    private final Query query;
    private final List<String> texts;
    private final List<Double> ours = new ArrayList<>();
    private final List<Double> theirs = new ArrayList<>();
    private int sent;

    /** The first text is the query's own. */
    Lane(Query query, List<String> texts) {
        this.query = query;
        this.texts = new ArrayList<>(texts);
    }

    Query query() {
        return query;
    }

    String nextText() {
        return texts.get(sent++ % texts.size());
    }

    void discard(String text) {
        texts.remove(text);
        sent--;
    }

    boolean varies() {
        return texts.size() > 1;
    }

    List<Double> ours() {
        return ours;
    }

    List<Double> theirs() {
        return theirs;
    }

    /** The median of all runs but the first, which is cold. */
    static double warm(List<Double> times) {
        return Timings.median(times.subList(1, times.size()));
    }

    double ratio() {
        return warm(ours) / warm(theirs);
    }
}
