package dev.asterism.compat.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The random decisions behind one query, kept as a tree so that they can be simplified and replayed. Zero is always the
 * simplest decision, and is what a replay draws once its record has run out. Any tree therefore gives a valid query.
 */
final class Choices {
    /** The decisions of one clause or expression, and those of its parts. */
    record Trace(List<Integer> draws, List<Trace> parts) {
        static final Trace EMPTY = new Trace(List.of(), List.of());
        private static final int LOW_DRAWS = 3;

        /** Every tree that is one step simpler, the boldest steps first. */
        Stream<Trace> simpler() {
            if (equals(EMPTY)) {
                return Stream.empty();
            }
            Stream<Trace> fewerParts = IntStream.range(0, parts.size())
                    .mapToObj(i ->
                            new Trace(draws, Scope.concat(parts.subList(0, i), parts.subList(i + 1, parts.size()))));
            Stream<Trace> lowered = IntStream.range(0, draws.size())
                    .boxed()
                    .flatMap(i -> IntStream.range(0, Math.min(draws.get(i), LOW_DRAWS))
                            .mapToObj(low -> new Trace(with(draws, i, low), parts)));
            Stream<Trace> inParts = IntStream.range(0, parts.size())
                    .boxed()
                    .flatMap(i -> parts.get(i).simpler().map(part -> new Trace(draws, with(parts, i, part))));
            return Stream.of(Stream.of(EMPTY), parts.stream(), fewerParts, lowered, inParts)
                    .flatMap(Function.identity());
        }

        private static <T> List<T> with(List<T> list, int index, T element) {
            List<T> copy = new ArrayList<>(list);
            copy.set(index, element);
            return copy;
        }
    }

    private final @Nullable Random random;
    private Trace replayed;
    private Trace recorded = new Trace(new ArrayList<>(), new ArrayList<>());

    Choices(Random random) {
        this.random = random;
        replayed = Trace.EMPTY;
    }

    Choices(Trace trace) {
        random = null;
        replayed = trace;
    }

    int below(int bound) {
        int position = recorded.draws().size();
        int draw = random != null
                ? random.nextInt(bound)
                : position < replayed.draws().size() ? replayed.draws().get(position) % bound : 0;
        recorded.draws().add(draw);
        return draw;
    }

    /** False is the simpler outcome. */
    boolean percent(int chance) {
        return below(100) >= 100 - chance;
    }

    <T> T pick(List<T> options) {
        return options.get(below(options.size()));
    }

    String pick(String... options) {
        return options[below(options.length)];
    }

    /** Gives a part decisions of its own, so that simplifying it leaves its neighbours as they were. */
    <T> T part(Supplier<T> generator) {
        Trace outerReplayed = replayed;
        Trace outerRecorded = recorded;
        int position = recorded.parts().size();
        replayed = position < replayed.parts().size() ? replayed.parts().get(position) : Trace.EMPTY;
        recorded = new Trace(new ArrayList<>(), new ArrayList<>());
        outerRecorded.parts().add(recorded);
        T result = generator.get();
        replayed = outerReplayed;
        recorded = outerRecorded;
        return result;
    }

    Trace trace() {
        return recorded;
    }
}
