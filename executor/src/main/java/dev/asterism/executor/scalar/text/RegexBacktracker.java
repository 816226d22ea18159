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
    private final byte[] text;
    private final int[] marks;

    /** A frame with a negative step restores a slot of the marks instead. */
    private int[] stack = new int[8 * FRAME];

    private int top;
    private boolean stopped;
    private int @Nullable [] best;

    RegexBacktracker(RegexMachine machine, RegexSearch search) {
        this.machine = machine;
        this.search = search;
        text = search.text;
        marks = new int[machine.slots];
    }

    /** The start and the end of each group; null if there is no match. It means nothing if the search's budget ran out. */
    int @Nullable [] find(RegexSearch.Goal goal) {
        best = null;
        stopped = false;
        top = 0;
        Arrays.fill(marks, -1);
        int lastStart = machine.anchored ? 0 : goal.lastStart();
        int start = goal.firstStart();
        while (start <= lastStart) {
            if (machine.prefix.length > 0) {
                start = search.indexOf(machine.prefix, start, Math.min(text.length, lastStart + machine.prefix.length));
                if (start < 0) {
                    break;
                }
            }
            marks[0] = start;
            follow(0, start, goal);
            while (top > 0 && !stopped) {
                resume(goal);
            }
            if (best != null || stopped || start == text.length) {
                break;
            }
            start += CodePoints.width(text[start]);
        }
        return best;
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
        int at = from;
        int offset = start;
        while (offset >= 0 && !stopped) {
            Step step = machine.steps[at++];
            int before = offset;
            switch (step.operation) {
                case READ ->
                    offset = offset < text.length && step.atom().matches(CodePoints.at(text, offset))
                            ? offset + CodePoints.width(text[offset])
                            : -1;
                case TEXT ->
                    offset = ByteText.startsWith(text, offset, text.length, step.bytes, 0, step.bytes.length)
                            ? offset + step.bytes.length
                            : -1;
                case RUN -> {
                    offset = step.atom().skip(text, offset, step.first);
                    if (offset > before && !step.keepsAll) {
                        giveBack(at, offset, before);
                    }
                }
                case REPEAT_GROUP -> offset = repeatGroup(step.first, step.second == 1, offset);
                case CHECK -> offset = step.anchor().holdsAt(text, offset) ? offset : -1;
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
                }
                case ACCEPT -> {
                    accept(offset, goal);
                    offset = -1;
                }
            }
            stopped |= !search.spend(1 + Math.max(0, offset - before));
        }
    }

    private void accept(int end, RegexSearch.Goal goal) {
        boolean better = best == null || (machine.wantsShortest ? end < best[1] : end > best[1]);
        if (better && (goal.end() < 0 || end == goal.end())) {
            marks[1] = end;
            best = marks.clone();
            stopped = goal.anyWillDo() || end == (machine.wantsShortest ? marks[0] : text.length);
        }
    }

    /** The offset after a group's text, if that stands at an offset again; else -1. */
    private int repeatGroup(int group, boolean ignoresCase, int from) {
        int start = marks[2 * group];
        int end = marks[2 * group + 1];
        if (start < 0 || end < start) {
            return -1;
        }
        int offset = from;
        for (int at = start; at < end; at += CodePoints.width(text[at])) {
            int wanted = CodePoints.at(text, at);
            int found = offset < text.length ? CodePoints.at(text, offset) : -1;
            if (found != wanted && !(ignoresCase && fold(found) == fold(wanted))) {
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
