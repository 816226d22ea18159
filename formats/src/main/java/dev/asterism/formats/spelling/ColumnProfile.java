package dev.asterism.formats.spelling;

import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the values of one column could be. One thread fills a profile, and profiles of parts of a file are merged. */
public final class ColumnProfile {
    /** After this many values that can only be text, and most so far, the rest are not looked at. */
    private static final int SURELY_TEXT = 16;

    private static final int LONGEST_TYPED_VALUE = 400;
    private static final Set<String> TRUTH_WORDS = Set.of("true", "false", "yes", "no");
    private static final Set<String> SPECIAL_NUMBERS = Set.of("nan", "inf", "-inf", "+inf", "infinity", "-infinity");

    final DateProfile dates = new DateProfile();
    /** The {@link Spellings#isNullMarker null markers} that it holds. */
    final Set<String> nullMarkers = new HashSet<>();

    /** The values that are neither empty nor a word for NULL. */
    long values;
    /** The first value that can only be text. */
    @Nullable
    String firstText;
    /** The first number whose value depends on the decimal mark. */
    @Nullable
    String ambiguousNumber;
    /** Whether such a number has a comma. */
    boolean ambiguousComma;

    /** The numbers that are the same whichever the decimal mark is. */
    private final NumberProfile unmarked = new NumberProfile();

    private final NumberProfile withPoint = new NumberProfile();
    private final NumberProfile withComma = new NumberProfile();
    private final Set<String> truthWords = new HashSet<>();
    private final boolean guessesNulls;
    private long truths;
    private long texts;

    /** The values that could be numbers or dates. */
    private long infinities;

    /** The words that would be read as NULL outside text. */
    final Set<String> wordsForNull = new TreeSet<>();

    /** The flag tells whether the usual words for NULL mean it. */
    public ColumnProfile(boolean guessesNulls) {
        this.guessesNulls = guessesNulls;
    }

    /** The profile of a few values. */
    public static ColumnProfile of(List<String> values) {
        ColumnProfile profile = new ColumnProfile(true);
        values.forEach(profile::add);
        return profile;
    }

    public void add(byte[] utf8, int from, int to) {
        if (from == to || addPlainNumber(utf8, from, to)) {
            return;
        }
        if (texts >= SURELY_TEXT && 2 * texts > values) {
            values++;
            texts++;
        } else {
            add(new String(utf8, from, to - from, StandardCharsets.UTF_8));
        }
    }

    /** Takes the numbers that programs write without making a string, unless they could be read in two ways. */
    private boolean addPlainNumber(byte[] utf8, int from, int to) {
        int start = utf8[from] == '-' ? from + 1 : from;
        int point = endOfDigits(utf8, start, to);
        int whole = point - start;
        if (whole == 0 || (whole > 1 && utf8[start] == '0') || to - start > DataType.MAX_SHORT_PRECISION) {
            return false;
        }
        int fraction = to - point - 1;
        if (point == to) {
            unmarked.addPlain(whole, 0);
        } else if (utf8[point] == '.'
                && fraction > 0
                && endOfDigits(utf8, point + 1, to) == to
                && (fraction != 3 || whole > 3 || utf8[start] == '0')) {
            withPoint.addPlain(whole, fraction);
            withPoint.exclusive++;
        } else {
            return false;
        }
        values++;
        return true;
    }

    static int endOfDigits(byte[] utf8, int from, int to) {
        int at = from;
        while (at < to && WrittenNumber.isDigit(utf8[at])) {
            at++;
        }
        return at;
    }

    public void add(String written) {
        String text = Spellings.trim(written);
        if (text.isEmpty()) {
            return;
        }
        if (guessesNulls && Spellings.meansNoValue(text)) {
            wordsForNull.add(text);
            if (Spellings.isNullMarker(text)) {
                nullMarkers.add(text);
            }
            return;
        }
        values++;
        if (text.length() > LONGEST_TYPED_VALUE
                || !(addWord(text) || addNumber(text) || dates.add(Spellings.asPlainTime(text)))) {
            countText(text);
        }
    }

    /** Adds a value that the file marks as text, whatever it looks like. */
    public void addText(String text) {
        if (!text.isEmpty()) {
            values++;
            countText(text);
        }
    }

    /** Adds a string of a format that has numbers and truth values too, so that it can only be text or a date. */
    public void addString(String text) {
        values++;
        boolean special = (text.equals("NaN") || text.endsWith("nfinity")) && addWord(text);
        if (!special && (text.length() > LONGEST_TYPED_VALUE || !dates.add(Spellings.asPlainTime(text)))) {
            countText(text);
        }
    }

    /** Adds what the file marks as a number, so that it has a decimal point and says nothing of the file's other numbers. */
    public void addNumber(byte[] utf8, int from, int to) {
        int start = utf8[from] == '-' ? from + 1 : from;
        int point = endOfDigits(utf8, start, to);
        if (point > start
                && to - start <= DataType.MAX_SHORT_PRECISION
                && (point == to || (utf8[point] == '.' && endOfDigits(utf8, point + 1, to) == to))) {
            values++;
            unmarked.addPlain(point - start, Math.max(0, to - point - 1));
            return;
        }
        String text = new String(utf8, from, to - from, StandardCharsets.UTF_8);
        WrittenNumber number = WrittenNumber.of(text, DecimalMark.POINT);
        if (number == null) {
            add(text);
        } else {
            values++;
            number.doubtful = false;
            unmarked.add(number);
        }
    }

    public boolean hasText() {
        return texts > 0;
    }

    private void countText(String text) {
        texts++;
        firstText = firstText == null ? ValueParser.quote(text) : firstText;
    }

    private boolean addWord(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        if (SPECIAL_NUMBERS.contains(word)) {
            unmarked.addSpecial();
            infinities += word.endsWith("infinity") ? 1 : 0;
            return true;
        }
        boolean truth = TRUTH_WORDS.contains(word) || text.equals("t") || text.equals("f");
        if (truth) {
            truths++;
            truthWords.add(word);
        }
        return truth;
    }

    private boolean addNumber(String text) {
        WrittenNumber point = WrittenNumber.of(text, DecimalMark.POINT);
        boolean marked = text.indexOf('.') >= 0 || text.indexOf(',') >= 0;
        WrittenNumber comma = marked ? WrittenNumber.of(text, DecimalMark.COMMA) : point;
        if (point != null) {
            withPoint.add(point);
            withPoint.exclusive += comma == null ? 1 : 0;
        }
        if (comma != null) {
            withComma.add(comma);
            withComma.exclusive += point == null ? 1 : 0;
        }
        if (marked && point != null && comma != null) {
            ambiguousNumber = ambiguousNumber == null ? text : ambiguousNumber;
            ambiguousComma |= text.indexOf(',') >= 0;
        }
        return point != null || comma != null;
    }

    /** Adds the values of a later part of the column. */
    public void merge(ColumnProfile other) {
        values += other.values;
        truths += other.truths;
        texts += other.texts;
        infinities += other.infinities;
        unmarked.merge(other.unmarked);
        withPoint.merge(other.withPoint);
        withComma.merge(other.withComma);
        dates.merge(other.dates);
        truthWords.addAll(other.truthWords);
        nullMarkers.addAll(other.nullMarkers);
        wordsForNull.addAll(other.wordsForNull);
        ambiguousComma |= other.ambiguousComma;
        firstText = firstText == null ? other.firstText : firstText;
        ambiguousNumber = ambiguousNumber == null ? other.ambiguousNumber : ambiguousNumber;
    }

    public boolean isEmpty() {
        return values == 0 && wordsForNull.isEmpty();
    }

    /** Tells whether more than half of the values are numbers, dates, times or truth values. */
    public boolean isMostlyTyped() {
        return 2 * texts < values;
    }

    public boolean isAllTyped() {
        return texts == 0 && values > 1;
    }

    public boolean hasValues() {
        return values > 0;
    }

    public boolean hasTruths() {
        return truths > 0;
    }

    public boolean hasDates() {
        return dates.dates > 0;
    }

    NumberProfile numbers(DecimalMark mark) {
        NumberProfile all = new NumberProfile();
        all.merge(unmarked);
        all.merge(mark == DecimalMark.COMMA ? withComma : withPoint);
        return all;
    }

    /** The type of the numbers, or text unless every value is one. */
    DataType numberType(DecimalMark mark) {
        NumberProfile numbers = numbers(mark);
        return values > 0 && numbers.count == values ? numbers.type() : DataType.VARCHAR;
    }

    /** The type of the values if they are no numbers. */
    DataType otherType() {
        if (values == 0) {
            return DataType.VARCHAR;
        }
        // "NO" alone may be a country, and "f" a sex.
        if (truths == values && (truthWords.size() > 1 || !(truthWords.contains("no") || truthWords.contains("f")))) {
            return DataType.BOOLEAN;
        }
        if (dates.times == values) {
            return DataType.TIME;
        }
        return hasDates() && dates.dates + infinities == values ? dates.type() : DataType.VARCHAR;
    }
}
