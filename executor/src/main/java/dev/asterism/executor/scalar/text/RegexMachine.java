package dev.asterism.executor.scalar.text;

import dev.asterism.executor.scalar.text.RegexProgram.Operation;
import dev.asterism.executor.scalar.text.RegexProgram.Step;
import dev.asterism.executor.scalar.text.RegexTree.Look;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** An expression compiled for each way of searching, with what spares a search its work. Threads may share it. */
final class RegexMachine {
    final Step[] steps;
    final int slots;
    final int groupCount;
    final boolean wantsShortest;

    /** Whether a match can start only where the text does. */
    final boolean anchored;

    /** The literal that every match starts with, which may be empty, and the longest that it has. */
    final byte[] prefix;

    final @Nullable Needle required;

    /** The characters that a search for a match's start may pass over. */
    final @Nullable RegexAtom startingNothing;

    /** Whether a {@link RegexTable} can stand for the expression. */
    final boolean fitsTable;

    /** The automaton cannot follow a back reference. */
    final boolean mustBacktrack;

    /** Where a loop may read nothing the two ways could divide a match differently, so only one of them is ever used. */
    final boolean mayBacktrack;

    private final RegexTree tree;
    private final IdentityHashMap<Look, RegexLook> looks = new IdentityHashMap<>();
    private Step @Nullable [] linearSteps;

    /** With {@code endsAnywhere} false, a search will say where its match must end. */
    RegexMachine(RegexTree tree, int groupCount, boolean endsAnywhere) {
        this.tree = tree;
        this.groupCount = groupCount;
        wantsShortest = tree.preference() == RegexTree.Preference.SHORTEST;
        RegexProgram program = new RegexProgram(tree, groupCount, true, looks);
        steps = program.steps(endsAnywhere && !wantsShortest);
        slots = program.slots();
        Step first = program.afterMarks(0);
        anchored = first.operation == Operation.CHECK && first.anchor() == RegexTree.Anchor.TEXT_START;
        prefix = first.operation == Operation.TEXT ? first.bytes : new byte[0];
        required = anchored ? null : RegexLiterals.required(tree);
        startingNothing = anchored ? null : program.startingNothing();
        mustBacktrack = has(Operation.REPEAT_GROUP);
        fitsTable = !mustBacktrack && !has(Operation.LOOK);
        mayBacktrack = mustBacktrack || !has(Operation.ADVANCED);
    }

    private boolean has(Operation operation) {
        return Arrays.stream(steps).anyMatch(step -> step.operation == operation);
    }

    synchronized Step[] linearSteps() {
        if (linearSteps == null) {
            linearSteps = new RegexProgram(tree, groupCount, false, looks).steps(false);
        }
        return linearSteps;
    }
}
