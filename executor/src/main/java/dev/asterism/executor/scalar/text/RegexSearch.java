package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the matches of one expression in one text. It backtracks, which is fastest for nearly every text, until that has taken
 * too many steps. From then on the automaton searches, in linear time. Offsets count bytes.
 */
final class RegexSearch {
    /** About a millisecond of a search. */
    private static final int STEPS_BETWEEN_CHECKS = 100_000;

    /** The automaton takes about as long for one byte as this many steps of backtracking do. */
    private static final int STEPS_PER_BYTE = 32;

    private static final int SHORTEST_COUNTED_TEXT = 32;

    final byte[] text;
    private final RegexMachine machine;
    private final Runnable checkCancelled;
    private @Nullable RegexBacktracker backtracker;
    private @Nullable RegexAutomaton automaton;
    private @Nullable IdentityHashMap<RegexLook, RegexSearch> looks;
    private long budget;
    private long uncheckedSteps;
    private int[] match = {};

    /**
     * Which match is wanted: the first that starts within some offsets.
     *
     * @param end where it must end; negative for anywhere
     * @param anyWillDo whether it only matters that there is one
     */
    record Goal(int firstStart, int lastStart, int end, boolean anyWillDo) {}

    RegexSearch(RegexMachine machine, byte[] text, Runnable checkCancelled) {
        this.machine = machine;
        this.text = text;
        this.checkCancelled = checkCancelled;
        budget = machine.mustBacktrack
                ? Long.MAX_VALUE
                : machine.mayBacktrack ? (long) STEPS_PER_BYTE * Math.max(text.length, SHORTEST_COUNTED_TEXT) : -1;
    }

    /** The same search with no backtracking, for tests to compare the two ways. */
    RegexSearch linear() {
        budget = -1;
        return this;
    }

    boolean occurs() {
        return mayOccur(0) && run(new Goal(0, text.length, -1, true));
    }

    /** Looks for the first match that starts at an offset or later. */
    boolean find(int from) {
        return mayOccur(from) && run(new Goal(from, text.length, -1, false));
    }

    /** After an empty match, the search moves on by one character. */
    boolean findNext() {
        int end = end(0);
        return end > start(0) ? find(end) : end < text.length && find(end + CodePoints.width(text[end]));
    }

    /** Where a group of the last match starts; negative if it took no part. Group 0 is the whole match. */
    int start(int group) {
        return match[2 * group];
    }

    int end(int group) {
        return match[2 * group + 1];
    }

    /** The text of a group of the last match; null if it took no part. */
    byte @Nullable [] group(int group) {
        return start(group) < 0 ? null : Arrays.copyOfRange(text, start(group), end(group));
    }

    private boolean mayOccur(int from) {
        return machine.anchored
                || machine.required.length <= machine.prefix.length
                || indexOf(machine.required, from, text.length) >= 0;
    }

    int indexOf(byte[] part, int from, int to) {
        return ByteText.indexOf(text, from, to, part, 0, part.length);
    }

    boolean run(Goal goal) {
        int[] found = null;
        if (budget >= 0) {
            backtracker = backtracker == null ? new RegexBacktracker(machine, this) : backtracker;
            found = backtracker.find(goal);
        }
        if (budget < 0) {
            automaton = automaton == null ? new RegexAutomaton(machine, this) : automaton;
            found = automaton.find(goal);
        }
        match = found == null ? match : found;
        return found != null;
    }

    /** Counts some steps, and says whether backtracking may go on. */
    boolean spend(int steps) {
        uncheckedSteps += steps;
        if (uncheckedSteps >= STEPS_BETWEEN_CHECKS) {
            uncheckedSteps = 0;
            checkCancelled.run();
        }
        budget -= steps;
        return budget >= 0;
    }

    /** Ends backtracking, which has no room to remember more ways. */
    void giveUp() {
        if (machine.mustBacktrack) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "the text is too long for this regular expression with a back reference");
        }
        budget = -1;
    }

    boolean holds(RegexLook look, int offset) {
        looks = looks == null ? new IdentityHashMap<>(2) : looks;
        return look.holdsAt(
                looks.computeIfAbsent(look, first -> new RegexSearch(look.machine, text, checkCancelled)), offset);
    }
}
