package dev.asterism.executor.scalar.text;

import dev.asterism.executor.scalar.text.RegexProgram.Step;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Follows one way through an expression at a time, in the order of preference. PostgreSQL wants the longest or the shortest
 * match, so it goes on after the first until no other can be better.
 */
final class RegexBacktracker {
    /** A way to return to is a step, an offset, and the lowest offset from which that step is to be tried. */
    private static final int FRAME = 3;

    private static final int LARGEST_STACK = FRAME << 19;

    private final RegexMachine machine;
    private final RegexSearch search;
    private final int[] marks;
    private final int[] best;

    /** A frame with a negative step restores a slot of the marks instead. */
    private int[] stack = new int[8 * FRAME];

    private int top;
    private boolean stopped;
    private boolean found;

    RegexBacktracker(RegexMachine machine, RegexSearch search) {
        this.machine = machine;
        this.search = search;
        marks = new int[machine.slots];
        best = new int[2 * machine.groupCount + 2];
    }

    /** The start and the end of each group, until the next call; null if there is no match. It means nothing if the search's budget ran out. */
    int @Nullable [] find(RegexSearch.Goal goal) {
        found = false;
        stopped = false;
        top = 0;
        Arrays.fill(marks, -1);
        int lastStart = machine.anchored ? search.textStart : goal.lastStart();
        int start = nextStart(goal.firstStart(), lastStart);
        while (start >= 0 && start <= lastStart) {
            marks[0] = start;
            follow(0, start, goal);
            while (top > 0 && !stopped) {
                resume(goal);
            }
            if (found || stopped || start == lastStart) {
                break;
            }
            start = nextStart(start + CodePoints.width(search.text[start]), lastStart);
        }
        return found ? best : null;
    }

    /** Passes over the places where no match starts. The result is negative, or past the last start, if none is left. */
    private int nextStart(int from, int lastStart) {
        byte[] prefix = machine.prefix;
        if (from >= lastStart) {
            return from;
        }
        if (prefix.length > 0) {
            int to = Math.min(search.textEnd, lastStart + prefix.length);
            return ByteText.indexOf(search.text, from, to, prefix, 0, prefix.length);
        }
        RegexAtom passed = machine.startingNothing;
        return passed == null ? from : passed.skip(search.text, from, lastStart, Integer.MAX_VALUE);
    }

    private void resume(RegexSearch.Goal goal) {
        top -= FRAME;
        int step = stack[top];
        int offset = stack[top + 1];
        int lowest = stack[top + 2];
        if (step < 0) {
            marks[~step] = offset;
            return;
        }
        if (offset > lowest) {
            giveBack(step, offset, lowest);
        }
        follow(step, offset, goal);
    }

    /** Remembers the next shorter end of the run before a step. If a literal must follow, that is where it may start. */
    private void giveBack(int step, int end, int lowest) {
        byte[] text = search.text;
        byte[] next = machine.steps[step - 1].bytes;
        int shorter = next.length == 0 ? CodePoints.previous(text, end) : end - 1;
        while (next.length > 0 && shorter >= lowest && text[shorter] != next[0]) {
            shorter--;
        }
        stopped |= !search.spend(end - shorter);
        if (shorter >= lowest) {
            push(step, shorter, lowest);
        }
    }

    /** Takes the preferred way from a step until it fails or is accepted, and remembers the others. */
    private void follow(int from, int start, RegexSearch.Goal goal) {
        Step[] steps = machine.steps;
        byte[] text = search.text;
        int end = search.textEnd;
        int at = from;
        int offset = start;
        int unspent = 0;
        while (offset >= 0 && !stopped) {
            Step step = steps[at++];
            int before = offset;
            switch (step.operation) {
                case READ ->
                    offset = offset < end && step.atom().matches(CodePoints.at(text, offset))
                            ? offset + CodePoints.width(text[offset])
                            : -1;
                case TEXT -> offset = read(step.bytes, text, offset, end);
                case RUN -> {
                    offset = step.atom().skip(text, offset, end, step.first);
                    if (offset > before && !step.keepsAll) {
                        giveBack(at, offset, before);
                    }
                }
                case REPEAT_GROUP -> offset = repeatGroup(step.first, step.second == 1, offset);
                case CHECK -> offset = step.anchor().holdsAt(search, offset) ? offset : -1;
                case LOOK -> offset = search.holds(step.look(), offset) ? offset : -1;
                case MARK -> {
                    push(~step.first, marks[step.first], 0);
                    marks[step.first] = offset;
                }
                case ADVANCED -> at = offset > marks[step.first] ? at : step.second;
                case JUMP -> at = step.first;
                case FORK -> {
                    push(step.second, offset, offset);
                    at = step.first;
                    // Every loop has a fork, so the steps since the last one are few.
                    stopped |= !search.spend(unspent);
                    unspent = 0;
                }
                case ACCEPT -> {
                    accept(offset, goal);
                    offset = -1;
                }
            }
            unspent += 1 + Math.max(0, offset - before);
        }
        stopped |= !search.spend(unspent);
    }

    /** The offset after a literal, if that stands at an offset; else -1. */
    private static int read(byte[] literal, byte[] text, int from, int to) {
        if (literal.length > to - from) {
            return -1;
        }
        for (int i = 0; i < literal.length; i++) {
            if (text[from + i] != literal[i]) {
                return -1;
            }
        }
        return from + literal.length;
    }

    private void accept(int end, RegexSearch.Goal goal) {
        boolean better = !found || (machine.wantsShortest ? end < best[1] : end > best[1]);
        if (better && (goal.end() < 0 || end == goal.end())) {
            marks[1] = end;
            found = true;
            for (int slot = 0; slot < best.length; slot++) {
                best[slot] = marks[slot];
            }
            stopped = goal.anyWillDo() || end == (machine.wantsShortest ? marks[0] : search.textEnd);
        }
    }

    /** The offset after a group's text, if that stands at an offset again; else -1. */
    private int repeatGroup(int group, boolean ignoresCase, int from) {
        byte[] text = search.text;
        int start = marks[2 * group];
        int end = marks[2 * group + 1];
        if (start < 0 || end < start) {
            return -1;
        }
        int offset = from;
        for (int at = start; at < end; at += CodePoints.width(text[at])) {
            int wanted = CodePoints.at(text, at);
            int actual = offset < search.textEnd ? CodePoints.at(text, offset) : -1;
            if (actual != wanted && !(ignoresCase && fold(actual) == fold(wanted))) {
                search.spend(at - start);
                return -1;
            }
            offset += CodePoints.width(text[offset]);
        }
        return offset;
    }

    private static int fold(int character) {
        return Character.toLowerCase(Character.toUpperCase(character));
    }

    private void push(int step, int offset, int lowest) {
        if (top == LARGEST_STACK) {
            search.giveUp();
            stopped = true;
            return;
        }
        if (top == stack.length) {
            stack = Arrays.copyOf(stack, 2 * top);
        }
        stack[top] = step;
        stack[top + 1] = offset;
        stack[top + 2] = lowest;
        top += FRAME;
    }
}
