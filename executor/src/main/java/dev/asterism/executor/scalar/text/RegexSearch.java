package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the matches of one expression, in one text after another. It backtracks, which is fastest for nearly every text,
 * until that has taken too many steps. From then on the automaton searches that text, in linear time. Whether there is a
 * match at all is left to a table, once there has been enough text to pay for one. Offsets are those of the text's array.
 */
final class RegexSearch {
    /** About a millisecond of a search. */
    private static final int STEPS_BETWEEN_CHECKS = 100_000;

    /** The automaton takes about as long for one byte as this many steps of backtracking do. */
    private static final int STEPS_PER_BYTE = 32;

    private static final int SHORTEST_COUNTED_TEXT = 32;

    private static final int BYTES_BEFORE_TABLE = 1 << 12;

    byte[] text = {};
    int textStart;
    int textEnd;
    private final RegexMachine machine;
    private final Runnable checkCancelled;
    private @Nullable RegexBacktracker backtracker;
    private @Nullable RegexAutomaton automaton;
    private @Nullable IdentityHashMap<RegexLook, RegexSearch> looks;
    private @Nullable RegexTable table;
    private boolean mayUseTable;
    private long bytesSeen;

    /** Whether the last text that was searched had no match. The next is then likely to have none. */
    private boolean missed;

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

    RegexSearch(RegexMachine machine, Runnable checkCancelled) {
        this.machine = machine;
        this.checkCancelled = checkCancelled;
        mayUseTable = machine.fitsTable;
    }

    /** Turns to a text. */
    RegexSearch in(byte[] bytes, int from, int to) {
        text = bytes;
        textStart = from;
        textEnd = to;
        bytesSeen += to - from + 1;
        budget = machine.mustBacktrack
                ? Long.MAX_VALUE
                : machine.mayBacktrack ? (long) STEPS_PER_BYTE * Math.max(to - from, SHORTEST_COUNTED_TEXT) : -1;
        if (looks != null) {
            looks.values().forEach(look -> look.in(bytes, from, to));
        }
        return this;
    }

    /** The same search with no backtracking, for tests to compare the ways. */
    RegexSearch linear() {
        budget = -1;
        return this;
    }

    boolean occurs() {
        int ending = askTable();
        return ending == RegexTable.UNDECIDED
                ? mayOccur(textStart) && run(new Goal(textStart, textEnd, -1, true))
                : ending == RegexTable.FOUND;
    }

    /** Looks for the first match that starts at an offset or later. */
    boolean find(int from) {
        boolean whole = from == textStart;
        boolean found = mayOccur(from)
                && !(whole && missed && !machine.anchored && askTable() == RegexTable.ABSENT)
                && run(new Goal(from, textEnd, -1, false));
        missed = whole ? !found : missed;
        return found;
    }

    /** After an empty match, the search moves on by one character. */
    boolean findNext() {
        int end = end(0);
        return end > start(0) ? find(end) : end < textEnd && find(end + CodePoints.width(text[end]));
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
        Needle required = machine.required;
        return required == null
                || required.length() <= machine.prefix.length
                || required.indexIn(text, from, textEnd) >= 0;
    }

    private int askTable() {
        if (!mayUseTable || bytesSeen < BYTES_BEFORE_TABLE) {
            return RegexTable.UNDECIDED;
        }
        table = table == null ? new RegexTable(machine, this) : table;
        int ending = table.run();
        if (ending == RegexTable.UNDECIDED) {
            mayUseTable = false;
            table = null;
        }
        return ending;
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
        heedCancel(steps);
        budget -= steps;
        return budget >= 0;
    }

    /** Counts some steps, and looks for a cancel now and then. */
    void heedCancel(int steps) {
        uncheckedSteps += steps;
        if (uncheckedSteps >= STEPS_BETWEEN_CHECKS) {
            uncheckedSteps = 0;
            checkCancelled.run();
        }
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
                looks.computeIfAbsent(
                        look, first -> new RegexSearch(look.machine, checkCancelled).in(text, textStart, textEnd)),
                offset);
    }
}
