package dev.asterism.executor.scalar.text;

import dev.asterism.executor.scalar.text.RegexTree.Anchor;
import dev.asterism.executor.scalar.text.RegexTree.Atom;
import dev.asterism.executor.scalar.text.RegexTree.Choice;
import dev.asterism.executor.scalar.text.RegexTree.Group;
import dev.asterism.executor.scalar.text.RegexTree.Preference;
import dev.asterism.executor.scalar.text.RegexTree.Repeat;
import dev.asterism.executor.scalar.text.RegexTree.Sequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Searches for the expressions that RE2 would get wrong: its word boundaries know only ASCII and have no direction, and it
 * cannot prefer the shortest match. Like RE2, it follows every way through the expression at once, in linear time.
 */
final class RegexAutomaton {
    /** One state. Unless it says otherwise, the next in the list follows it. */
    private sealed interface Step {}

    private record Read(Atom atom) implements Step {}

    private record Check(Anchor anchor) implements Step {}

    /** Notes the offset as the start or the end of a group. */
    private record Mark(int slot) implements Step {}

    private record Jump(int target) implements Step {}

    /** Goes both ways, and prefers the first. */
    private record Fork(int first, int second) implements Step {}

    private record Accept() implements Step {}

    /** One way through the expression, with the start and the end of each group so far. It never changes them. */
    private static final class Path {
        final int step;
        final int[] marks;

        Path(int step, int[] marks) {
            this.step = step;
            this.marks = marks;
        }
    }

    private final List<Step> steps = new ArrayList<>();
    private final int groupCount;
    private final boolean shortest;

    RegexAutomaton(RegexTree tree, int groupCount) {
        this.groupCount = groupCount;
        this.shortest = tree.preference() == Preference.SHORTEST;
        add(new Group(0, tree));
        steps.add(new Accept());
    }

    RegexSearch search(String text, Runnable checkCancelled) {
        return new Search(text, checkCancelled);
    }

    private void add(RegexTree tree) {
        if (tree instanceof Atom atom) {
            steps.add(new Read(atom));
        } else if (tree instanceof Anchor anchor) {
            steps.add(new Check(anchor));
        } else if (tree instanceof Sequence sequence) {
            sequence.parts().forEach(this::add);
        } else if (tree instanceof Group group) {
            steps.add(new Mark(2 * group.number()));
            add(group.body());
            steps.add(new Mark(2 * group.number() + 1));
        } else if (tree instanceof Choice choice) {
            addChoice(choice.branches());
        } else {
            addRepeat((Repeat) tree);
        }
    }

    private void addChoice(List<RegexTree> branches) {
        List<Integer> exits = new ArrayList<>();
        for (RegexTree branch : branches.subList(0, branches.size() - 1)) {
            int fork = reserve();
            add(branch);
            exits.add(reserve());
            steps.set(fork, new Fork(fork + 1, steps.size()));
        }
        add(branches.get(branches.size() - 1));
        exits.forEach(exit -> steps.set(exit, new Jump(steps.size())));
    }

    private void addRepeat(Repeat repeat) {
        List<Integer> exits = new ArrayList<>();
        int last = steps.size();
        for (int copy = 0; copy < (repeat.most() < 0 ? Math.max(repeat.least(), 1) : repeat.most()); copy++) {
            if (copy >= repeat.least()) {
                exits.add(reserve());
            }
            last = steps.size();
            add(repeat.body());
        }
        if (repeat.most() < 0) {
            steps.add(fork(repeat, last, steps.size() + 1));
        }
        exits.forEach(exit -> steps.set(exit, fork(repeat, exit + 1, steps.size())));
    }

    private static Fork fork(Repeat repeat, int again, int onward) {
        return repeat.own() == Preference.SHORTEST ? new Fork(onward, again) : new Fork(again, onward);
    }

    /** The place of a step whose target is not known yet. */
    private int reserve() {
        steps.add(new Accept());
        return steps.size() - 1;
    }

    private final class Search implements RegexSearch {
        private final String text;
        private final Runnable checkCancelled;
        private final Deque<Path> pending = new ArrayDeque<>();

        /** For each step, the last round in which a path reached it. Later paths to it are worse, and end there. */
        private final int[] reached = new int[steps.size()];

        private int round;
        private int work;
        private int[] match = {};

        Search(String text, Runnable checkCancelled) {
            this.text = text;
            this.checkCancelled = checkCancelled;
        }

        /** Paths are kept in the order of their starts, and then of preference. */
        @Override
        public boolean find(int from) {
            int[] unmarked = new int[2 * groupCount + 2];
            Arrays.fill(unmarked, -1);
            match = unmarked;
            List<Path> paths = new ArrayList<>();
            List<Path> next = new ArrayList<>();
            round++;
            for (int offset = from; offset <= text.length() && (match[0] < 0 || !paths.isEmpty()); ) {
                if (match[0] < 0) {
                    follow(new Path(0, unmarked), offset, paths);
                }
                int character = offset < text.length() ? text.codePointAt(offset) : -1;
                offset += Character.charCount(character);
                round++;
                for (Path path : paths) {
                    if (match[0] >= 0 && path.marks[0] >= match[0] + (shortest ? 0 : 1)) {
                        break;
                    }
                    if (!(steps.get(path.step) instanceof Read read)) {
                        match = path.marks;
                    } else if (character >= 0 && read.atom().matches(character)) {
                        follow(new Path(path.step + 1, path.marks), offset, next);
                    }
                }
                List<Path> done = paths;
                paths = next;
                next = done;
                next.clear();
            }
            return match[0] >= 0;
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
                if (++work % WatchedText.STEPS_BETWEEN_CHECKS == 0) {
                    checkCancelled.run();
                }
                Step step = steps.get(path.step);
                if (step instanceof Fork fork) {
                    pending.push(new Path(fork.second(), path.marks));
                    pending.push(new Path(fork.first(), path.marks));
                } else if (step instanceof Jump jump) {
                    pending.push(new Path(jump.target(), path.marks));
                } else if (step instanceof Mark mark) {
                    int[] marks = path.marks.clone();
                    marks[mark.slot()] = offset;
                    pending.push(new Path(path.step + 1, marks));
                } else if (!(step instanceof Check check)) {
                    waiting.add(path);
                } else if (check.anchor().holdsAt(text, offset)) {
                    pending.push(new Path(path.step + 1, path.marks));
                }
            }
        }

        @Override
        public int start(int group) {
            return match[2 * group];
        }

        @Override
        public int end(int group) {
            return match[2 * group + 1];
        }
    }
}
