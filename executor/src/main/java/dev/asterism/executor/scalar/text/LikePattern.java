package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.text.ValueParser;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code LIKE} pattern over UTF-8. The pieces between its percent signs each match a fixed number of characters, so
 * taking the first occurrence of each in turn never needs to backtrack.
 */
public final class LikePattern {
    /** Stands for an underscore in a piece; UTF-8 has no such byte. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    /** Finding a piece may take its length times the text's, so the search for a longer one than this can be cancelled. */
    private static final int SHORT_PIECE = 64;

    private static final int TRIES_BETWEEN_CHECKS = 1024;

    private final byte[][] pieces;
    private final Runnable checkCancelled;
    private final boolean[] plain;
    private final int lastPieceLength;
    private final @Nullable Needle needle;

    private LikePattern(List<byte[]> pieces, boolean lowerCase, Runnable checkCancelled) {
        this.checkCancelled = checkCancelled;
        this.pieces = pieces.toArray(new byte[0][]);
        plain = new boolean[pieces.size()];
        for (int i = 0; i < plain.length; i++) {
            byte[] piece = pieces.get(i);
            plain[i] = IntStream.range(0, piece.length).noneMatch(offset -> piece[offset] == ANY_CHARACTER);
        }
        byte[] last = pieces.get(pieces.size() - 1);
        lastPieceLength = Utf8.length(last, 0, last.length);
        needle = longestLiteral(pieces, lowerCase);
    }

    /** An empty escape means none. With {@code lowerCase}, the pattern is for text that has been put in lower case. */
    public static LikePattern compile(String pattern, String escape, boolean lowerCase, Runnable checkCancelled) {
        int escapeCharacter = escapeCharacter(escape);
        List<byte[]> pieces = new ArrayList<>();
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (!escaped && character == escapeCharacter) {
                escaped = true;
                continue;
            }
            if (!escaped && character == '%') {
                pieces.add(piece.toByteArray());
                piece.reset();
            } else if (!escaped && character == '_') {
                piece.write(ANY_CHARACTER);
            } else {
                int wanted = lowerCase ? Character.toLowerCase(character) : character;
                piece.writeBytes(Character.toString(wanted).getBytes(StandardCharsets.UTF_8));
            }
            escaped = false;
        }
        if (escaped) {
            throw new AsterismException(
                    SqlState.INVALID_ESCAPE_SEQUENCE, "a LIKE pattern must not end with its escape character");
        }
        pieces.add(piece.toByteArray());
        return new LikePattern(pieces, lowerCase, checkCancelled);
    }

    /** What a text must have to match, before it is put in lower case; null if the pattern is as quick to test. */
    public @Nullable Needle needle() {
        return needle;
    }

    private static @Nullable Needle longestLiteral(List<byte[]> pieces, boolean lowerCase) {
        Needle longest = null;
        for (int i = 0; i < pieces.size(); i++) {
            byte[] piece = pieces.get(i);
            boolean searched = lowerCase || (i > 0 && i < pieces.size() - 1);
            for (int start = 0, end = 0; searched && end <= piece.length; end++) {
                if (end == piece.length || piece[end] == ANY_CHARACTER || (lowerCase && hasWideCase(piece[end]))) {
                    longest = Needle.longer(longest, Arrays.copyOfRange(piece, start, end), lowerCase);
                    start = end + 1;
                }
            }
        }
        return longest;
    }

    /** Whether the upper case may lie outside ASCII. The Kelvin sign becomes k, and I with a dot becomes i. */
    private static boolean hasWideCase(byte lower) {
        return lower < 0 || lower == 'k' || lower == 'i';
    }

    /** The code point of an {@code ESCAPE} clause, or -1 for an empty one. */
    static int escapeCharacter(String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new AsterismException(
                    SqlState.INVALID_ESCAPE_SEQUENCE,
                    "the escape " + ValueParser.quote(escape) + " is not one character");
        }
        return escape.isEmpty() ? -1 : escape.codePointAt(0);
    }

    public boolean matches(byte[] text, int from, int to) {
        int last = pieces.length - 1;
        int offset = matchAt(pieces[0], text, from, to);
        if (last == 0 || offset < 0) {
            return offset == to;
        }
        int end = ByteText.back(text, offset, to, lastPieceLength);
        if (end < 0 || matchAt(pieces[last], text, end, to) != to) {
            return false;
        }
        for (int i = 1; i < last && offset >= 0; i++) {
            offset = find(i, text, offset, end);
        }
        return offset >= 0;
    }

    /** The offset after a piece's first occurrence, or -1. */
    private int find(int index, byte[] text, int from, int to) {
        byte[] piece = pieces[index];
        if (plain[index] && piece.length <= SHORT_PIECE) {
            int start = ByteText.indexOf(text, from, to, piece, 0, piece.length);
            return start < 0 ? -1 : start + piece.length;
        }
        int tries = 0;
        for (int start = from; start < to; start = Utf8.skip(text, start, to, 1)) {
            if (++tries % TRIES_BETWEEN_CHECKS == 0) {
                checkCancelled.run();
            }
            int end = matchAt(piece, text, start, to);
            if (end >= 0) {
                return end;
            }
        }
        return -1;
    }

    /** The offset after a piece that starts the range, or -1. */
    private static int matchAt(byte[] piece, byte[] text, int from, int to) {
        int offset = from;
        for (byte wanted : piece) {
            if (offset == to || (wanted != text[offset] && wanted != ANY_CHARACTER)) {
                return -1;
            }
            offset = wanted == ANY_CHARACTER ? Utf8.skip(text, offset, to, 1) : offset + 1;
        }
        return offset;
    }

    /** A pattern that means the same with a backslash as its escape. */
    public static String withBackslashes(String pattern, String escape) {
        int escapeCharacter = escapeCharacter(escape);
        StringBuilder result = new StringBuilder();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            boolean escapes = !escaped && character == escapeCharacter;
            result.append(escapes || (character == '\\' && !escaped) ? "\\" : "");
            if (!escapes) {
                result.appendCodePoint(character);
            }
            escaped = escapes;
        }
        return result.toString();
    }
}
