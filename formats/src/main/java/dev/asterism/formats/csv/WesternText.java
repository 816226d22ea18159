package dev.asterism.formats.csv;

import dev.asterism.storage.text.Utf8;
import java.nio.charset.Charset;
import java.util.regex.Pattern;

/**
 * Judges whether a file that is not UTF-8 is Windows-1252. Any bytes decode in that, so the question is whether they
 * make Western text: accents stand among plain letters, and no symbols stand inside words.
 */
final class WesternText {
    static final Charset ENCODING = Charset.forName("windows-1252");

    private static final String INSIDE_WORDS = "’‘´–—…·•\u00A0\u00AD";
    /** Polish letters, as Windows-1252 shows them at the edge of a word. {@code cm³} and {@code £5} are no such thing. */
    private static final Pattern MISREAD_LETTER = Pattern.compile("\\p{L}{3}³|[£¥]\\p{Ll}{2}|\\p{Ll}Ÿ");

    private static final int FOREIGN_RUN = 3;

    private long accents;
    private long oddities;
    private boolean impossible;
    /** Turkish has its own letters in the place of these, and none of the acute accents that Icelandic is full of. */
    private long icelandicOrTurkish;

    private boolean acute;

    void add(Chunk chunk) {
        int start = chunk.from;
        while (start < chunk.to && !impossible) {
            int end = Words.indexOf(chunk.data, start, chunk.to, '\n', '\r');
            if (!Utf8.isAscii(chunk.data, start, end)) {
                // A line of UTF-8 shows a file that is damaged, or that mixes encodings.
                impossible = new Chunk(chunk.data, start, end, false).isValidUtf8();
                addLine(new String(chunk.data, start, end - start, ENCODING));
            }
            start = end + 1;
        }
    }

    private void addLine(String line) {
        oddities += MISREAD_LETTER.matcher(line).results().count();
        int run = 0;
        for (int at = 0; at < line.length(); at++) {
            char character = line.charAt(at);
            impossible |= character == '\uFFFD';
            if (character < 128 || character == '\u00A0') {
                run = 0;
                continue;
            }
            accents++;
            icelandicOrTurkish += "ýþðÝÞÐ".indexOf(character) >= 0 ? 1 : 0;
            acute |= "áíóúÁÍÓÚ".indexOf(character) >= 0;
            run = at > 0 && line.charAt(at - 1) == character ? 1 : run + 1;
            boolean inWord = at > 0
                    && at + 1 < line.length()
                    && Character.isLetter(line.charAt(at - 1))
                    && Character.isLowerCase(line.charAt(at + 1));
            if (run >= FOREIGN_RUN
                    || (inWord && !Character.isLowerCase(character) && INSIDE_WORDS.indexOf(character) < 0)) {
                oddities++;
            }
        }
    }

    boolean isPlausible() {
        return !impossible && 5 * (oddities + (acute ? 0 : icelandicOrTurkish)) <= accents;
    }
}
