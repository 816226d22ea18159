package dev.asterism.compat.generator;

import dev.asterism.compat.oracle.Oracle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The state of one query while it is written, and the writers of its parts. */
final class Draft {
    /** Bounds the size of a query, and with it the rows that its joins can make. */
    private static final int MOST_SOURCES = 7;

    /** An integer after this comment is bound as a parameter on Asterism, and stays a literal on the oracles. */
    static final String PARAMETER_MARK = "/*?*/";

    final Choices choices;
    final Dataset dataset;
    final ExpressionWriter expressions = new ExpressionWriter(this);
    final FromWriter sources = new FromWriter(this);
    final WindowWriter windows = new WindowWriter(this);
    final SelectWriter selects = new SelectWriter(this);
    final QueryWriter queries = new QueryWriter(this);

    private final Oracle oracle;
    private final Map<String, Set<Feature>> usedIfKept = new HashMap<>();
    private Set<Feature> used = new HashSet<>();
    private int names;

    /** Starts a query that the given oracle can answer. */
    Draft(Choices choices, Dataset dataset, Oracle oracle) {
        this.choices = choices;
        this.dataset = dataset;
        this.oracle = oracle;
    }

    <F extends Feature> F use(F feature) {
        used.add(feature);
        return feature;
    }

    /** Writes something that the query may end up without. Its features count only if it is there. */
    String tentatively(Supplier<String> writer) {
        Set<Feature> before = used;
        used = new HashSet<>();
        String sql = writer.get();
        usedIfKept.put(sql, used);
        used = before;
        return sql;
    }

    /** Decides whether to use a feature. */
    boolean maybe(int percent, Construct construct) {
        boolean chosen = choices.percent(percent) && construct.isKnownTo(oracle);
        if (chosen) {
            use(construct);
        }
        return chosen;
    }

    /** A kind that may be compared, and that the oracle has. */
    Kind comparableKind() {
        return maybe(6, Construct.ARRAY_VALUE)
                ? choices.pick(List.of(Kind.INTS, Kind.TEXTS))
                : choices.pick(Kind.COMPARABLE);
    }

    Construct oneOf(Construct... constructs) {
        return use(choices.pick(known(Arrays.stream(constructs))));
    }

    <F extends Feature> List<F> known(Stream<F> features) {
        return features.filter(feature -> feature.isKnownTo(oracle)).toList();
    }

    String integerOrParameter(int bound) {
        return (maybe(25, Construct.PARAMETER) ? PARAMETER_MARK : "") + choices.below(bound);
    }

    String newName() {
        return "r" + names++;
    }

    boolean hasRoom() {
        return names < MOST_SOURCES;
    }

    Set<Feature> usedBy(String query) {
        Set<Feature> features = new HashSet<>(used);
        usedIfKept.forEach((sql, more) -> features.addAll(query.contains(sql) ? more : Set.of()));
        return features;
    }
}
