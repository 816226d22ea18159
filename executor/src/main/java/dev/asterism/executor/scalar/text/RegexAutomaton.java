package dev.asterism.executor.scalar.text;

import dev.asterism.executor.scalar.text.RegexProgram.Operation;
import dev.asterism.executor.scalar.text.RegexProgram.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows every way through an expression at once, which takes time linear in the text unless it looks ahead or behind. */
final class RegexAutomaton {
    /** One way through the expression, with the start and the end of each group so far. It never changes them. */
    private static final class Path {
        final int step;
        final int[] marks;

        Path(int step, int[] marks) {
            this.step = step;
            this.marks = marks;
        }

        Path marking(int slot, int offset, int next) {
            int[] changed = marks.clone();
            changed[slot] = offset;
            return new Path(next, changed);
        }
    }

    private final RegexMachine machine;
    private final Step[] steps;
    private final RegexSearch search;
    private final Path unmarked;
    private final Deque<Path> pending = new ArrayDeque<>();

    /** For each step, the last round in which a path reached it. Later paths to it are worse, and end there. */
    private final long[] reached;

    private long round;

    RegexAutomaton(RegexMachine machine, RegexSearch search) {
        this.machine = machine;
        this.search = search;
        steps = machine.linearSteps();
        reached = new long[steps.length];
        unmarked = new Path(0, new int[2 * machine.groupCount + 2]);
        Arrays.fill(unmarked.marks, -1);
    }

    /** The start and the end of each group; null if there is no match. Paths are kept in the order of their starts, and then of preference. */
    int @Nullable [] find(RegexSearch.Goal goal) {
        byte[] text = search.text;
        int[] match = null;
        int lastStart = machine.anchored ? search.textStart : goal.lastStart();
        int lastEnd = goal.end() < 0 ? search.textEnd : goal.end();
        List<Path> paths = new ArrayList<>();
        List<Path> next = new ArrayList<>();
        pending.clear();
        round++;
        int offset = goal.firstStart();
        while (offset <= lastEnd && (!paths.isEmpty() || (match == null && offset <= lastStart))) {
            if (match == null && offset <= lastStart) {
                follow(unmarked.marking(0, offset, 0), offset, paths);
            }
            int character = offset < search.textEnd ? CodePoints.at(text, offset) : -1;
            int after = offset + (character < 0 ? 1 : CodePoints.width(text[offset]));
            round++;
            for (Path path : paths) {
                if (match != null && path.marks[0] >= match[0] + (machine.wantsShortest ? 0 : 1)) {
                    break;
                }
                Step step = steps[path.step];
                if (step.operation == Operation.ACCEPT && (goal.end() < 0 || offset == goal.end())) {
                    match = path.marking(1, offset, 0).marks;
                } else if (step.operation == Operation.READ
                        && character >= 0
                        && step.atom().matches(character)) {
                    follow(new Path(path.step + 1, path.marks), after, next);
                }
            }
            if (match != null && goal.anyWillDo()) {
                break;
            }
            List<Path> done = paths;
            paths = next;
            next = done;
            next.clear();
            offset = after;
        }
        return match;
    }

    /** Takes a path through the steps that read nothing, and collects it wherever it must read or is accepted. */
    private void follow(Path start, int offset, List<Path> waiting) {
        pending.push(start);
        while (!pending.isEmpty()) {
            Path path = pending.pop();
            if (reached[path.step] == round) {
                continue;
            }
            reached[path.step] = round;
            search.spend(1);
            Step step = steps[path.step];
            switch (step.operation) {
                case FORK -> {
                    pending.push(new Path(step.second, path.marks));
                    pending.push(new Path(step.first, path.marks));
                }
                case JUMP -> pending.push(new Path(step.first, path.marks));
                case MARK -> pending.push(path.marking(step.first, offset, path.step + 1));
                case CHECK, LOOK -> {
                    if (step.operation == Operation.CHECK
                            ? step.anchor().holdsAt(search, offset)
                            : search.holds(step.look(), offset)) {
                        pending.push(new Path(path.step + 1, path.marks));
                    }
                }
                default -> waiting.add(path);
            }
        }
    }
}
