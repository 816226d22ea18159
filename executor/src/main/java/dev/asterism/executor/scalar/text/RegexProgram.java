package dev.asterism.executor.scalar.text;

import dev.asterism.executor.scalar.text.RegexTree.Anchor;
import dev.asterism.executor.scalar.text.RegexTree.BackReference;
import dev.asterism.executor.scalar.text.RegexTree.Choice;
import dev.asterism.executor.scalar.text.RegexTree.Group;
import dev.asterism.executor.scalar.text.RegexTree.Look;
import dev.asterism.executor.scalar.text.RegexTree.Preference;
import dev.asterism.executor.scalar.text.RegexTree.Repeat;
import dev.asterism.executor.scalar.text.RegexTree.Sequence;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The steps of a regular expression. Unless a step says otherwise, the next in the list follows it. */
final class RegexProgram {
    enum Operation {
        /** Reads one character. */
        READ,
        /** Reads some literal bytes. */
        TEXT,
        /** Reads up to {@code first} characters of one atom, and prefers many. */
        RUN,
        /** Reads what group {@code first} has matched; if {@code second} is 1, in either case. */
        REPEAT_GROUP,
        CHECK,
        LOOK,
        /** Notes the offset in slot {@code first}. The start and the end of each group have the lowest slots. */
        MARK,
        /** Goes on if the offset is past that in slot {@code first}, and else to step {@code second}. */
        ADVANCED,
        JUMP,
        /** Goes to steps {@code first} and {@code second}, and prefers the first. */
        FORK,
        ACCEPT
    }

    /** Which of the fields mean something depends on the operation. */
    static final class Step {
        final Operation operation;
        final int first;
        final int second;
        private @Nullable RegexAtom atom;
        private @Nullable Anchor anchor;
        private @Nullable RegexLook look;

        /** For {@code TEXT}, its bytes; for {@code RUN}, those that must follow it, if any are known. */
        byte[] bytes = {};

        /** Whether a {@code RUN} gains nothing by giving characters back. */
        boolean keepsAll;

        private Step(Operation operation, int first, int second) {
            this.operation = operation;
            this.first = first;
            this.second = second;
        }

        RegexAtom atom() {
            return Objects.requireNonNull(atom);
        }

        Anchor anchor() {
            return Objects.requireNonNull(anchor);
        }

        RegexLook look() {
            return Objects.requireNonNull(look);
        }
    }

    private final List<Step> steps = new ArrayList<>();
    private final IdentityHashMap<Look, RegexLook> looks;
    private final boolean backtracks;
    private int slots;

    /** The first step that literal characters may still be added to. Something may jump to just after an earlier one. */
    private int openText;

    /**
     * Compiles an expression.
     *
     * @param backtracks whether the program is for {@link RegexBacktracker}; {@link RegexAutomaton} reads a character a step
     * @param looks the lookaheads and lookbehinds that are compiled already
     */
    RegexProgram(RegexTree tree, int groupCount, boolean backtracks, IdentityHashMap<Look, RegexLook> looks) {
        this.backtracks = backtracks;
        this.looks = looks;
        slots = 2 * groupCount + 2;
        add(tree);
        emit(Operation.ACCEPT, 0, 0);
    }

    int slots() {
        return slots;
    }

    /**
     * The finished steps.
     *
     * @param wantsLongest whether a match that ends earlier is of no use once another has been found
     */
    Step[] steps(boolean wantsLongest) {
        for (int at = 0; at < steps.size(); at++) {
            Step run = steps.get(at);
            if (run.operation == Operation.RUN) {
                Step next = afterMarks(at + 1);
                run.bytes = next.operation == Operation.TEXT ? next.bytes : run.bytes;
                run.keepsAll = switch (next.operation) {
                    case TEXT -> !run.atom().matches(CodePoints.at(next.bytes, 0));
                    case CHECK -> next.anchor == Anchor.TEXT_END;
                    case ACCEPT -> wantsLongest;
                    default -> false;
                };
            }
        }
        return steps.toArray(Step[]::new);
    }

    /** The first step from a given one on that does more than note an offset. */
    Step afterMarks(int from) {
        int at = from;
        while (steps.get(at).operation == Operation.MARK) {
            at++;
        }
        return steps.get(at);
    }

    /** The characters with which no match starts; null if a match may be empty. */
    @Nullable
    RegexAtom startingNothing() {
        List<IntPredicate> firsts = new ArrayList<>();
        BitSet reached = new BitSet();
        reached.set(0);
        // A step that leads back leads to one that was reached already.
        for (int at = 0; at >= 0; at = reached.nextSetBit(at + 1)) {
            Step step = steps.get(at);
            switch (step.operation) {
                case ACCEPT, REPEAT_GROUP -> {
                    return null;
                }
                case READ -> firsts.add(step.atom()::matches);
                case TEXT -> firsts.add(character -> character == CodePoints.at(step.bytes, 0));
                case RUN -> {
                    firsts.add(step.atom()::matches);
                    reached.set(at + 1);
                }
                case CHECK, LOOK, MARK -> reached.set(at + 1);
                case JUMP -> reached.set(step.first);
                case FORK, ADVANCED -> {
                    reached.set(step.operation == Operation.FORK ? step.first : at + 1);
                    reached.set(step.second);
                }
            }
        }
        return RegexAtom.of(character -> firsts.stream().noneMatch(first -> first.test(character)));
    }

    private void add(RegexTree tree) {
        if (tree instanceof RegexAtom atom) {
            addAtom(atom);
        } else if (tree instanceof Anchor anchor) {
            emit(Operation.CHECK, 0, 0).anchor = anchor;
        } else if (tree instanceof Look look) {
            emit(Operation.LOOK, 0, 0).look = looks.computeIfAbsent(look, RegexLook::new);
        } else if (tree instanceof BackReference reference) {
            emit(Operation.REPEAT_GROUP, reference.group(), reference.ignoresCase() ? 1 : 0);
        } else if (tree instanceof Sequence sequence) {
            sequence.parts().forEach(this::add);
        } else if (tree instanceof Group group) {
            emit(Operation.MARK, 2 * group.number(), 0);
            add(group.body());
            emit(Operation.MARK, 2 * group.number() + 1, 0);
        } else if (tree instanceof Choice choice) {
            addChoice(choice.branches());
        } else {
            addRepeat((Repeat) tree);
        }
    }

    private void addAtom(RegexAtom atom) {
        if (!backtracks || atom.literal() < 0) {
            emit(Operation.READ, 0, 0).atom = atom;
            return;
        }
        Step last = steps.size() > openText ? steps.get(steps.size() - 1) : null;
        Step text = last != null && last.operation == Operation.TEXT ? last : emit(Operation.TEXT, 0, 0);
        text.bytes = (new String(text.bytes, StandardCharsets.UTF_8) + Character.toString(atom.literal()))
                .getBytes(StandardCharsets.UTF_8);
    }

    private void addChoice(List<RegexTree> branches) {
        List<Integer> exits = new ArrayList<>();
        for (RegexTree branch : branches.subList(0, branches.size() - 1)) {
            int fork = reserve();
            add(branch);
            exits.add(reserve());
            steps.set(fork, new Step(Operation.FORK, fork + 1, target()));
        }
        add(branches.get(branches.size() - 1));
        exits.forEach(exit -> steps.set(exit, new Step(Operation.JUMP, target(), 0)));
    }

    private void addRepeat(Repeat repeat) {
        boolean endless = repeat.most() < 0;
        if (backtracks && repeat.body() instanceof RegexAtom atom && repeat.own() == Preference.LONGEST) {
            for (int copy = 0; copy < repeat.least(); copy++) {
                addAtom(atom);
            }
            emit(Operation.RUN, endless ? Integer.MAX_VALUE : repeat.most() - repeat.least(), 0).atom = atom;
            return;
        }
        List<Integer> exits = new ArrayList<>();
        int copies = endless ? Math.max(repeat.least(), 1) : repeat.most();
        for (int copy = 0; copy < copies; copy++) {
            if (copy >= repeat.least()) {
                exits.add(reserve());
            }
            if (endless && copy == copies - 1) {
                addLoop(repeat);
            } else {
                add(repeat.body());
            }
        }
        exits.forEach(exit -> steps.set(exit, fork(repeat, exit + 1, target())));
    }

    /** The automaton never takes a step twice at one offset. A backtracker must be told to leave a loop that read nothing. */
    private void addLoop(Repeat repeat) {
        int start = target();
        int slot = backtracks && repeat.body().canBeEmpty() ? slots++ : -1;
        if (slot >= 0) {
            emit(Operation.MARK, slot, 0);
        }
        add(repeat.body());
        if (slot >= 0) {
            emit(Operation.ADVANCED, slot, steps.size() + 2);
        }
        steps.add(fork(repeat, start, steps.size() + 1));
    }

    private static Step fork(Repeat repeat, int again, int onward) {
        return repeat.own() == Preference.SHORTEST
                ? new Step(Operation.FORK, onward, again)
                : new Step(Operation.FORK, again, onward);
    }

    /** The place of the next step, for another to jump to. */
    private int target() {
        openText = steps.size();
        return openText;
    }

    /** The place of a step whose target is not known yet. */
    private int reserve() {
        emit(Operation.ACCEPT, 0, 0);
        return steps.size() - 1;
    }

    private Step emit(Operation operation, int first, int second) {
        Step step = new Step(operation, first, second);
        steps.add(step);
        return step;
    }
}
