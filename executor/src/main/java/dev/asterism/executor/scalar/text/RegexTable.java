package dev.asterism.executor.scalar.text;

import dev.asterism.executor.scalar.text.RegexProgram.Operation;
import dev.asterism.executor.scalar.text.RegexProgram.Step;
import dev.asterism.executor.scalar.text.RegexTree.Anchor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells whether an expression occurs in a text, with one look into a table for each character. It is a deterministic
 * automaton, whose states are made as the texts need them. For one thread.
 */
final class RegexTable {
    /** What a search ends in. Any other entry of the table is where a state's row starts, or 0 if that is not known yet. */
    static final int FOUND = -1;

    static final int ABSENT = -2;

    /** The expression needs too many states. */
    static final int UNDECIDED = -3;

    /** A row has an entry for each ASCII character, and one for the end of the text. */
    private static final int END = 128;

    private static final int ROW = END + 1;
    private static final int MOST_STATES = 512;
    private static final int REMEMBERED_BITS = 12;

    /** What an anchor can tell about the character before a place. */
    private enum Before {
        NOTHING,
        LINE_BREAK,
        WORD,
        OTHER
    }

    /** The steps that some way through the expression has come to by reading a character. */
    private record State(BitSet steps, Before before) {}

    private final RegexSearch search;
    private final Step[] steps;
    private final boolean anchored;
    private final List<State> states = new ArrayList<>(List.of(new State(new BitSet(), Before.NOTHING)));
    private final Map<State, Integer> rows = new HashMap<>();
    private int[] table = new int[8 * ROW];

    /** For some characters outside ASCII: the row and the character, and the entry for them. */
    private long[] wideKeys = {};

    private int[] wideEntries = {};

    RegexTable(RegexMachine machine, RegexSearch search) {
        this.search = search;
        steps = machine.linearSteps();
        anchored = machine.anchored;
    }

    /** Goes through the search's text, and returns one of the three endings. */
    int run() {
        byte[] text = search.text;
        int end = search.textEnd;
        int offset = search.textStart;
        int row = 0;
        while (row >= 0) {
            int[] entries = table;
            for (int next; offset < end && text[offset] >= 0 && (next = entries[row + text[offset]]) > 0; offset++) {
                row = next;
            }
            int first = offset < end ? text[offset] : END;
            row = first < 0 ? wideEntry(row, offset) : entry(row, first, offset);
            offset += first < 0 ? CodePoints.width((byte) first) : 1;
        }
        search.heedCancel(offset - search.textStart);
        return row;
    }

    private int entry(int row, int column, int offset) {
        if (table[row + column] == 0) {
            int next = follow(states.get(row / ROW), offset);
            table[row + column] = next;
        }
        return table[row + column];
    }

    private int wideEntry(int row, int offset) {
        if (wideKeys.length == 0) {
            wideKeys = new long[1 << REMEMBERED_BITS];
            wideEntries = new int[1 << REMEMBERED_BITS];
        }
        int character = CodePoints.at(search.text, offset);
        long key = (long) row << Integer.SIZE | character;
        int slot = (character + row) & (wideKeys.length - 1);
        if (wideKeys[slot] != key) {
            wideEntries[slot] = follow(states.get(row / ROW), offset);
            wideKeys[slot] = key;
        }
        return wideEntries[slot];
    }

    /** Takes every way of a state, and one that starts here, over the character at an offset. */
    private int follow(State state, int offset) {
        search.heedCancel(steps.length);
        int character = offset < search.textEnd ? CodePoints.at(search.text, offset) : -1;
        BitSet pending = (BitSet) state.steps().clone();
        pending.set(0);
        BitSet taken = new BitSet();
        BitSet next = new BitSet();
        for (int at = 0; at >= 0; at = pending.nextSetBit(0)) {
            taken.set(at);
            Step step = steps[at];
            switch (step.operation) {
                case ACCEPT -> {
                    return FOUND;
                }
                case READ -> next.set(at + 1, character >= 0 && step.atom().matches(character));
                case JUMP -> pending.set(step.first);
                case FORK -> {
                    pending.set(step.first);
                    pending.set(step.second);
                }
                default -> {
                    if (step.operation == Operation.MARK || step.anchor().holdsAt(search, offset)) {
                        pending.set(at + 1);
                    }
                }
            }
            pending.andNot(taken);
        }
        if (character < 0 || (anchored && next.isEmpty())) {
            return ABSENT;
        }
        Before before =
                character == '\n' ? Before.LINE_BREAK : Anchor.isInWords(character) ? Before.WORD : Before.OTHER;
        return rowOf(new State(next, before));
    }

    private int rowOf(State state) {
        Integer known = rows.get(state);
        if (known != null || states.size() == MOST_STATES) {
            return known == null ? UNDECIDED : known;
        }
        int row = states.size() * ROW;
        table = row == table.length ? Arrays.copyOf(table, 2 * row) : table;
        states.add(state);
        rows.put(state, row);
        return row;
    }
}
