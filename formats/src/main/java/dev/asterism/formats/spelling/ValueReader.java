package dev.asterism.formats.spelling;

import dev.asterism.formats.file.FileColumn;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the values of one column, as SQL or as people spell them. One thread uses it. */
public final class ValueReader {
    /** Spreadsheets show longer whole numbers with an exponent, and save only the digits that they show. */
    private static final int LONGEST_INTEGER_WITH_EXPONENT = 11;

    private static final int ISO_DATE_LENGTH = 10;
    private static final int ISO_SECONDS_LENGTH = 19;
    private static final Pattern MIDNIGHT = Pattern.compile("[ T](00?:00(:00(\\.0+)?)?(?![:.\\d])|12:00(:00)?\\h?AM)");
    private static final Pattern ESCAPED_BYTE = Pattern.compile("\\\\x(\\p{XDigit}{2})");
    private static final Pattern HEXADECIMAL = Pattern.compile("\\\\x[\\p{XDigit}\\s]*+");

    private final FileColumn column;
    private final int place;
    private final TypeKind kind;
    private final ValueParser parser;
    private final Conventions conventions;
    private final boolean guessesNulls;
    private final Set<String> notes = new LinkedHashSet<>();
    private DecimalMark mark = DecimalMark.UNKNOWN;
    private DateOrder order = DateOrder.UNKNOWN;
    private boolean cutShort;

    /**
     * Prepares to read the column that has this place in the conventions.
     *
     * @param guessesNulls whether the usual words for NULL mean it
     */
    public ValueReader(FileColumn column, int place, Conventions conventions, boolean guessesNulls, ZoneId zone) {
        this.column = column;
        this.place = place;
        this.kind = column.type().kind();
        this.parser = ValueParser.of(column.type(), zone);
        this.conventions = conventions;
        this.guessesNulls = guessesNulls;
    }

    /** How values were read where that is worth telling. */
    public Set<String> notes() {
        return notes;
    }

    public void appendNull(VectorBuilder out) {
        appendNull(column, out);
    }

    public static void appendNull(FileColumn column, VectorBuilder out) {
        if (!column.nullable()) {
            throw new AsterismException(
                    SqlState.NOT_NULL_VIOLATION, "the column is NOT NULL, and the row has no value for it");
        }
        out.appendNull();
    }

    /** Appends the value of a field, or fails and appends nothing. */
    public void append(byte[] utf8, int from, int to, boolean quoted, VectorBuilder out) {
        switch (kind) {
            case CHAR, VARCHAR, VARBINARY -> appendBytes(utf8, from, to, quoted, out);
            case TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DECIMAL, NUMERIC ->
                appendNumber(utf8, from, to, out);
            case JSON, JSONB, ENUM, ARRAY -> appendExact(utf8, from, to, quoted, out);
            default -> {
                if (ColumnProfile.endOfDigits(utf8, from, to) - from >= 4
                        && utf8[to - 1] > 0
                        && (to - from <= ISO_SECONDS_LENGTH || utf8[from + ISO_SECONDS_LENGTH] != ',')) {
                    parser.append(utf8, from, to, out);
                } else {
                    appendSpelled(text(utf8, from, to), out);
                }
                if (kind == TypeKind.DATE && to - from > ISO_DATE_LENGTH) {
                    noteLostTime(utf8, from, to);
                }
            }
        }
    }

    /** Appends a value that is known to be no marker of NULL in a column of text. */
    public void append(String value, VectorBuilder out) {
        byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
        append(utf8, 0, utf8.length, true, out);
    }

    /** How many digits, up to eight, always fit an integer type; none for other types. */
    public static int safeDigits(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> 2;
            case SMALLINT -> 4;
            case INTEGER, BIGINT -> Long.BYTES;
            default -> 0;
        };
    }

    /** Words such as {@code null} and {@code None} may be values of these types. */
    private void appendExact(byte[] utf8, int from, int to, boolean quoted, VectorBuilder out) {
        if (guessesNulls && !quoted && to - from == 2 && utf8[from] == '\\' && utf8[from + 1] == 'N') {
            appendWordForNull("\\N", out);
        } else {
            parser.append(utf8, from, to, out);
        }
    }

    private void noteLostTime(byte[] utf8, int from, int to) {
        if (cutShort) {
            return;
        }
        String text = text(utf8, from, to);
        if (text.indexOf(':') >= 0 && !MIDNIGHT.matcher(text).find()) {
            cutShort = true;
            notes.add("times of day were dropped from %s, which is a DATE".formatted(column.name()));
        }
    }

    private void appendBytes(byte[] utf8, int from, int to, boolean quoted, VectorBuilder out) {
        if (Spellings.mayBeNullMarker(utf8, from, to) && guessesNulls && !quoted) {
            String text = text(utf8, from, to);
            if (Spellings.isNullMarker(text) && conventions.marksNull(text)) {
                appendWordForNull(text, out);
                return;
            }
        }
        if (kind == TypeKind.VARBINARY) {
            parser.append(withOctalEscapes(text(utf8, from, to)), out);
        } else {
            parser.append(utf8, from, to, out);
        }
    }

    /** Besides PostgreSQL's forms, a file may have DuckDB's, in which each byte has an escape of its own. */
    private static String withOctalEscapes(String text) {
        return HEXADECIMAL.matcher(text).matches() || text.contains("\\\\")
                ? text
                : ESCAPED_BYTE
                        .matcher(text)
                        .replaceAll(escape -> "\\\\"
                                + Integer.toOctalString(01000 + Integer.parseInt(escape.group(1), 16))
                                        .substring(1));
    }

    private void appendNumber(byte[] utf8, int from, int to, VectorBuilder out) {
        int start = from < to && utf8[from] == '-' ? from + 1 : from;
        int point = ColumnProfile.endOfDigits(utf8, start, to);
        boolean plain = point > start
                && (point == to
                        || (utf8[point] == '.'
                                && !kind.isInteger()
                                && ColumnProfile.endOfDigits(utf8, point + 1, to) == to
                                && (!kind.isExact()
                                        || to - point - 1 <= column.type().scale())
                                && mark() == DecimalMark.POINT));
        if (plain) {
            parser.append(utf8, from, to, out);
        } else {
            appendSpelled(text(utf8, from, to), out);
        }
    }

    private void appendSpelled(String written, VectorBuilder out) {
        String text = Spellings.trim(written);
        if (text.isEmpty()) {
            appendNull(out);
        } else if (guessesNulls && Spellings.meansNoValue(text)) {
            appendWordForNull(text, out);
        } else if (kind.isNumeric()) {
            parser.append(asSqlNumber(text), out);
        } else {
            boolean dated = kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP || kind == TypeKind.TIMESTAMP_TZ;
            String plain = Spellings.asPlainTime(text);
            parser.append(dated ? asSqlDate(plain) : plain, out);
        }
    }

    private void appendWordForNull(String word, VectorBuilder out) {
        appendNull(out);
        notes.add(Notes.wordForNull(word));
    }

    private String asSqlNumber(String text) {
        boolean marked = text.indexOf('.') >= 0 || text.indexOf(',') >= 0;
        DecimalMark own = marked ? mark() : DecimalMark.POINT;
        WrittenNumber number = WrittenNumber.of(text, own == DecimalMark.UNKNOWN ? DecimalMark.POINT : own);
        if (number == null) {
            DecimalMark other = own == DecimalMark.COMMA ? DecimalMark.POINT : DecimalMark.COMMA;
            if (WrittenNumber.of(text, other) != null) {
                throw new AsterismException(
                        SqlState.INVALID_TEXT_REPRESENTATION,
                        "'%s' is no number when the decimal separator is '%s'; if it is '%s', use DECIMAL_SEPARATOR '%s'"
                                .formatted(text, other.grouping, other.character, other.character));
            }
            return text;
        }
        if (own == DecimalMark.UNKNOWN) {
            throw AmbiguousValue.number(text);
        }
        if (marked && text.indexOf(own.grouping) >= 0) {
            notes.add(Notes.grouping(own));
        }
        return kind.isExact() ? exact(number, text) : number.plain();
    }

    /** A whole number may be written with a fraction of zeros, or with an exponent. */
    private String exact(WrittenNumber number, String text) {
        BigDecimal value = new BigDecimal(number.plain());
        boolean fits = value.scale() <= column.type().scale()
                || value.stripTrailingZeros().scale() <= column.type().scale();
        if (!kind.isInteger()) {
            if (!fits && !cutShort) {
                cutShort = true;
                notes.add("values of %s were rounded to fit %s".formatted(column.name(), column.type()));
            }
            return number.plain();
        }
        boolean shortened = value.scale() < 0 && value.precision() - value.scale() > LONGEST_INTEGER_WITH_EXPONENT;
        if (!fits || shortened) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    (fits ? "'%s' has lost its last digits, as in a spreadsheet" : "'%s' is not a whole number")
                            .formatted(text));
        }
        return value.toBigInteger().toString();
    }

    private String asSqlDate(String text) {
        NumericDate date = NumericDate.of(text);
        if (date == null) {
            return text;
        }
        if (date.possibleOrders().isEmpty()) {
            throw new AsterismException(
                    SqlState.DATETIME_OUT_OF_RANGE, ValueParser.quote(text) + " is no day of the calendar");
        }
        if (order == DateOrder.UNKNOWN) {
            order = conventions.dateOrder(place);
            if (order == DateOrder.UNKNOWN) {
                throw AmbiguousValue.date(text, date.hasShortYear());
            }
            notes.add(Notes.dateOrder(order));
        }
        if (!date.possibleOrders().contains(order)) {
            throw new AsterismException(
                    SqlState.DATETIME_OUT_OF_RANGE,
                    "%s is no date in the order %s; DATE_ORDER sets another".formatted(ValueParser.quote(text), order));
        }
        if (date.hasShortYear()) {
            notes.add(Notes.SHORT_YEARS);
        }
        return date.inOrder(order);
    }

    private DecimalMark mark() {
        if (mark == DecimalMark.UNKNOWN) {
            mark = conventions.decimalMark(place);
            if (mark == DecimalMark.COMMA) {
                notes.add(Notes.DECIMAL_COMMAS);
            }
        }
        return mark;
    }

    private static String text(byte[] utf8, int from, int to) {
        return new String(utf8, from, to - from, StandardCharsets.UTF_8);
    }
}
