package dev.asterism.executor.scalar.text;

import java.util.List;

/** The parts of a regular expression. */
sealed interface RegexTree
        permits RegexAtom,
                RegexTree.Anchor,
                RegexTree.BackReference,
                RegexTree.Look,
                RegexTree.Sequence,
                RegexTree.Choice,
                RegexTree.Group,
                RegexTree.Repeat {
    /** Which of the matches that start at one place is wanted. */
    enum Preference {
        NONE,
        LONGEST,
        SHORTEST
    }

    /** A test of a place between two characters. */
    enum Anchor implements RegexTree {
        TEXT_START,
        TEXT_END,
        LINE_START,
        LINE_END,
        WORD_START,
        WORD_END,
        WORD_EDGE,
        NO_WORD_EDGE;

        boolean holdsAt(RegexSearch search, int offset) {
            return switch (this) {
                case TEXT_START -> offset == search.textStart;
                case TEXT_END -> offset == search.textEnd;
                case LINE_START -> offset == search.textStart || search.text[offset - 1] == '\n';
                case LINE_END -> offset == search.textEnd || search.text[offset] == '\n';
                case WORD_START -> !isWordBefore(search, offset) && isWordAt(search, offset);
                case WORD_END -> isWordBefore(search, offset) && !isWordAt(search, offset);
                case WORD_EDGE -> isWordBefore(search, offset) != isWordAt(search, offset);
                case NO_WORD_EDGE -> isWordBefore(search, offset) == isWordAt(search, offset);
            };
        }

        static boolean isInWords(int character) {
            return character == '_' || Character.isLetterOrDigit(character);
        }

        private static boolean isWordBefore(RegexSearch search, int offset) {
            return offset > search.textStart && isWordAt(search, CodePoints.previous(search.text, offset));
        }

        private static boolean isWordAt(RegexSearch search, int offset) {
            return offset < search.textEnd && isInWords(CodePoints.at(search.text, offset));
        }
    }

    /** The text that a group has matched, once more. */
    record BackReference(int group, boolean ignoresCase) implements RegexTree {}

    /** A test of whether a part matches just after a place, or just before it. */
    record Look(RegexTree body, boolean behind, boolean negated) implements RegexTree {}

    record Sequence(List<RegexTree> parts) implements RegexTree {
        @Override
        public Preference preference() {
            return parts.stream()
                    .map(RegexTree::preference)
                    .filter(each -> each != Preference.NONE)
                    .findFirst()
                    .orElse(Preference.NONE);
        }
    }

    /** Two branches or more. */
    record Choice(List<RegexTree> branches) implements RegexTree {
        @Override
        public Preference preference() {
            return Preference.LONGEST;
        }
    }

    record Group(int number, RegexTree body) implements RegexTree {
        @Override
        public Preference preference() {
            return body.preference();
        }
    }

    /** The most is negative when there is no limit. A count that is one number has no preference of its own. */
    record Repeat(RegexTree body, int least, int most, Preference own) implements RegexTree {
        @Override
        public Preference preference() {
            return own == Preference.NONE ? body.preference() : own;
        }
    }

    /** As in PostgreSQL, the first part that has a preference decides for the whole. */
    default Preference preference() {
        return Preference.NONE;
    }

    /** Whether it may match without reading a character. */
    default boolean canBeEmpty() {
        if (this instanceof Sequence sequence) {
            return sequence.parts().stream().allMatch(RegexTree::canBeEmpty);
        } else if (this instanceof Choice choice) {
            return choice.branches().stream().anyMatch(RegexTree::canBeEmpty);
        } else if (this instanceof Repeat repeat) {
            return repeat.least() == 0 || repeat.body().canBeEmpty();
        }
        return this instanceof Group group ? group.body().canBeEmpty() : !(this instanceof RegexAtom);
    }

    /** The most characters that a match has; {@link Integer#MAX_VALUE} or more if there is no limit. */
    default long longest() {
        if (this instanceof Sequence sequence) {
            return sequence.parts().stream().mapToLong(RegexTree::longest).sum();
        } else if (this instanceof Choice choice) {
            return choice.branches().stream()
                    .mapToLong(RegexTree::longest)
                    .max()
                    .orElse(0);
        } else if (this instanceof Repeat repeat) {
            return repeat.most() < 0
                    ? Integer.MAX_VALUE
                    : repeat.most() * repeat.body().longest();
        } else if (this instanceof Group group) {
            return group.body().longest();
        }
        return this instanceof BackReference ? Integer.MAX_VALUE : this instanceof RegexAtom ? 1 : 0;
    }
}
