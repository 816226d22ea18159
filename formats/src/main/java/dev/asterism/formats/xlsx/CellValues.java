package dev.asterism.formats.xlsx;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** Reads cells. A date is a number with a date's format, and a formula counts as its saved result. One thread uses it. */
final class CellValues {
    static final String NO_RESULT = "a formula that was never computed";

    private static final Pattern ERROR = Pattern.compile("#(N/A|NAME\\?|[A-Z]+!|DIV/0!)");
    private static final Pattern ESCAPED = Pattern.compile("_x(\\p{XDigit}{4})_");
    /** The literal text, colours and locales of a format. Elapsed time, such as {@code [h]}, stays. */
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm");

    private static final DateTimeFormatter TIME = DateTimeFormatter.ISO_LOCAL_TIME;
    private static final int DAY_AFTER_9999 = 2_958_466;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int LONGEST_PLAIN = 20;

    /** What a number format shows. */
    private enum Shape {
        NUMBER,
        /** A code with leading zeros. */
        PADDED,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION
    }

    private final boolean lacksResults;
    private final Map<Integer, Shape> shapes = new HashMap<>();

    CellValues(boolean lacksResults) {
        this.lacksResults = lacksResults;
    }

    CellValue of(@Nullable Cell cell) {
        if (cell == null) {
            return CellValue.EMPTY;
        }
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            return ofNumber(cell, number);
        }
        String text = cell.getText();
        if (value instanceof Boolean) {
            return new CellValue(CellValue.Kind.TYPED, text);
        }
        if (text.isEmpty()) {
            return lacksResults && cell.getType() == CellType.FORMULA
                    ? new CellValue(CellValue.Kind.ERROR, NO_RESULT)
                    : CellValue.EMPTY;
        }
        if (cell.getType() == CellType.ERROR
                || (cell.getType() == CellType.FORMULA && ERROR.matcher(text).matches())) {
            return text.equals("#N/A") ? CellValue.EMPTY : new CellValue(CellValue.Kind.ERROR, text);
        }
        return new CellValue(
                CellValue.Kind.TEXT,
                ESCAPED.matcher(text)
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                Character.toString((char) Integer.parseInt(escape.group(1), 16)))));
    }

    private CellValue ofNumber(Cell cell, BigDecimal stored) {
        Integer format = cell.getDataFormatId();
        Shape shape = format == null
                ? Shape.NUMBER
                : shapes.computeIfAbsent(format, id -> shape(id, cell.getDataFormatString()));
        double days = stored.doubleValue();
        String number = text(stored);
        if (shape == Shape.PADDED && number.matches("\\d+")) {
            return new CellValue(
                    CellValue.Kind.TEXT,
                    "0".repeat(Math.max(0, cell.getDataFormatString().length() - number.length())) + number);
        }
        if (shape == Shape.NUMBER || shape == Shape.PADDED || Math.abs(days) >= DAY_AFTER_9999) {
            return new CellValue(CellValue.Kind.NUMBER, number);
        }
        if (shape == Shape.DURATION || (shape == Shape.TIME && days < 1)) {
            long millis = Math.round(Math.abs(days) * MILLIS_PER_DAY);
            Duration length = Duration.ofMillis(millis);
            String time = TIME.format(LocalTime.MIDNIGHT.plus(length));
            return new CellValue(
                    CellValue.Kind.TYPED,
                    (days < 0 ? "-" : "") + (length.toDays() == 0 ? time : length.toHours() + time.substring(2)));
        }
        // Excel counts a 29 February 1900, and other programs that write earlier days count back from 30 December 1899.
        LocalDateTime moment =
                days < 0 && cell.asDate().getYear() < 1900 ? cell.asDate().minusDays(1) : cell.asDate();
        boolean dayAlone = shape == Shape.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT);
        return new CellValue(CellValue.Kind.TYPED, moment.toLocalDate() + (dayAlone ? "" : " " + TIME.format(moment)));
    }

    /** A fraction is a double, which Excel saves with more digits than it needs: 1.1 as 1.1000000000000001. */
    private static String text(BigDecimal stored) {
        if (stored.scale() == 0 || Double.isInfinite(stored.doubleValue())) {
            return stored.toString();
        }
        BigDecimal shortest = BigDecimal.valueOf(stored.doubleValue()).stripTrailingZeros();
        return Math.abs(shortest.scale()) > LONGEST_PLAIN ? shortest.toString() : shortest.toPlainString();
    }

    /** The library knows no pattern for the built-in formats of Asian dates. */
    private static Shape shape(int id, @Nullable String pattern) {
        if (pattern == null) {
            boolean dated = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
            return !dated ? Shape.NUMBER : id == 32 || id == 33 ? Shape.TIME : Shape.DATE;
        }
        String codes = LITERAL.matcher(pattern.toLowerCase(Locale.ROOT)).replaceAll("");
        boolean time = codes.contains("h") || codes.contains("s");
        if (codes.contains("[")) {
            return Shape.DURATION;
        }
        if (codes.contains("y") || codes.contains("d") || (codes.contains("m") && !time)) {
            return time ? Shape.TIMESTAMP : Shape.DATE;
        }
        return time ? Shape.TIME : pattern.matches("00+") ? Shape.PADDED : Shape.NUMBER;
    }
}
