package dev.asterism.executor.scalar.text;

import com.google.re2j.Pattern;
import java.util.List;

/** The parts of a regular expression. */
sealed interface RegexTree {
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

        boolean holdsAt(String text, int offset) {
            int before = offset == 0 ? -1 : text.codePointBefore(offset);
            int after = offset == text.length() ? -1 : text.codePointAt(offset);
            return switch (this) {
                case TEXT_START -> before < 0;
                case TEXT_END -> after < 0;
                case LINE_START -> before < 0 || before == '\n';
                case LINE_END -> after < 0 || after == '\n';
                case WORD_START -> !isOfWord(before) && isOfWord(after);
                case WORD_END -> isOfWord(before) && !isOfWord(after);
                case WORD_EDGE -> isOfWord(before) != isOfWord(after);
                case NO_WORD_EDGE -> isOfWord(before) == isOfWord(after);
            };
        }

        private static boolean isOfWord(int character) {
            return character == '_' || Character.isLetterOrDigit(character);
        }
    }

    /** One character, of those that a pattern of RE2's matches. */
    final class Atom implements RegexTree {
        private static final int REMEMBERED = 256;

        private final Pattern pattern;

        /** For the commonest characters: 1 if it matches, -1 if not, and 0 until that is known. */
        private final byte[] known = new byte[REMEMBERED];

        Atom(Pattern pattern) {
            this.pattern = pattern;
        }

        boolean matches(int character) {
            if (character >= REMEMBERED) {
                return pattern.matches(Character.toString(character));
            }
            if (known[character] == 0) {
                known[character] = (byte) (pattern.matches(Character.toString(character)) ? 1 : -1);
            }
            return known[character] > 0;
        }
    }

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
}
