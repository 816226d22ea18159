package dev.asterism.executor.scalar.text;

import com.google.re2j.Pattern;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One character of a regular expression: a literal, or those that a pattern of RE2's matches. Threads may share it. */
final class RegexAtom implements RegexTree {
    private static final int ASCII = 128;
    private static final int REMEMBERED = 256;

    private final IntPredicate members;
    private final int literal;
    private final int literalInAnyCase;
    private final boolean matchesAll;

    /** For each ASCII character: 1 if it matches, -1 if not, and 0 until that is known. Other bytes have 0. */
    private final byte[] known = new byte[1 << Byte.SIZE];

    /** Some of the other characters, each in the place that its low bits give it, and negated if it does not match. */
    private int @Nullable [] recent;

    private RegexAtom(IntPredicate members, int literal, int literalInAnyCase, boolean matchesAll) {
        this.members = members;
        this.literal = literal;
        this.literalInAnyCase = literalInAnyCase;
        this.matchesAll = matchesAll;
    }

    /** A character, an escape or a class in RE2's syntax, under RE2's flags. */
    static RegexAtom of(String token, int flags) {
        if (token.equals(".")) {
            boolean all = (flags & Pattern.DOTALL) != 0;
            return new RegexAtom(character -> all || character != '\n', -1, -1, all);
        }
        int single = token.startsWith("\\x{")
                ? Integer.parseInt(token.substring(3, token.length() - 1), 16)
                : token.codePointCount(0, token.length()) == 1 ? token.codePointAt(0) : -1;
        boolean hasCases = (flags & Pattern.CASE_INSENSITIVE) != 0 && (single >= ASCII || Character.isLetter(single));
        if (single >= 0 && !hasCases && Character.getType(single) != Character.SURROGATE) {
            return new RegexAtom(character -> character == single, single, single, false);
        }
        Pattern pattern = Pattern.compile(token, flags);
        // The Kelvin sign is another case of k, and the long s of s.
        int letter = single < ASCII && "kKsS".indexOf(single) < 0 ? single : -1;
        return new RegexAtom(character -> pattern.matches(Character.toString(character)), -1, letter, false);
    }

    /** The characters for which a test holds. */
    static RegexAtom of(IntPredicate members) {
        return new RegexAtom(members, -1, -1, false);
    }

    /** The only character that matches; negative if there are several. */
    int literal() {
        return literal;
    }

    /** The same, or an ASCII letter whose two cases are all that matches. */
    int literalInAnyCase() {
        return literalInAnyCase;
    }

    boolean matches(int character) {
        if (character < ASCII) {
            if (known[character] == 0) {
                known[character] = (byte) (members.test(character) ? 1 : -1);
            }
            return known[character] > 0;
        }
        int[] cache = recent;
        if (cache == null) {
            cache = new int[REMEMBERED];
            recent = cache;
        }
        int entry = cache[character % REMEMBERED];
        if (Math.abs(entry) != character) {
            entry = members.test(character) ? character : -character;
            cache[character % REMEMBERED] = entry;
        }
        return entry > 0;
    }

    /** The offset after the matching characters at an offset, of which at most so many are taken. */
    int skip(byte[] text, int from, int to, int most) {
        if (matchesAll && most >= to - from) {
            return to;
        }
        int offset = from;
        int left = most;
        while (true) {
            int start = offset;
            int limit = offset + Math.min(left, to - offset);
            while (offset < limit && known[text[offset] & 0xFF] > 0) {
                offset++;
            }
            if (offset == limit || known[text[offset] & 0xFF] < 0 || !matches(CodePoints.at(text, offset))) {
                return offset;
            }
            left -= offset - start + 1;
            offset += CodePoints.width(text[offset]);
        }
    }
}
