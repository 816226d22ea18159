package dev.asterism.storage.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.json.JsonReader;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Objects;
import java.util.UUID;

/** Reads values of one type from text. Threads may share a parser. Every failure has a SQLSTATE of class 22, 0A, 53 or 54. */
public final class ValueParser {
    private static final int LONGEST_QUOTE = 60;

    private final DataType type;
    private final ZoneId zone;

    private ValueParser(DataType type, ZoneId zone) {
        this.type = type;
        this.zone = zone;
    }

    /** The zone is that of a zoned timestamp whose text names none. */
    public static ValueParser of(DataType type, ZoneId zone) {
        return new ValueParser(type, zone);
    }

    /** Appends the value that {@code utf8[from..to)} spells, or fails and appends nothing. */
    public void append(byte[] utf8, int from, int to, VectorBuilder out) {
        if (type.kind().isText()) {
            Utf8.validate(utf8, from, to);
            out.appendBytes(utf8, from, Utf8.fit(utf8, from, to, type, false));
            return;
        }
        if (type.kind().isJson() || type.kind() == TypeKind.ENUM) {
            Utf8.validate(utf8, from, to);
            Values.append(
                    type,
                    type.kind().isJson()
                            ? JsonReader.parse(utf8, from, to, type.kind() == TypeKind.JSONB)
                            : ((EnumType) type).label(new String(utf8, from, to - from, StandardCharsets.UTF_8)),
                    out);
            return;
        }
        if (type instanceof ArrayType array) {
            ElementTexts.parse(array, utf8, from, to, zone, out);
            return;
        }
        if (type.kind() == TypeKind.VARBINARY) {
            byte[] bytes = BinaryText.parse(new TextCursor(utf8, from, to, type));
            if (type.precision() > 0 && bytes.length > type.precision()) {
                throw Utf8.tooLong(type);
            }
            out.appendBytes(bytes, 0, bytes.length);
            return;
        }
        TextCursor text = new TextCursor(utf8, from, to, type);
        text.trim();
        switch (type.kind()) {
            case BOOLEAN -> out.appendLong(parseBoolean(text) ? 1 : 0);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> out.appendLong(NumberParser.integer(text, type));
            case REAL, DOUBLE -> out.appendDouble(NumberParser.floating(text, type));
            case DECIMAL -> NumberParser.appendDecimal(text, type, out);
            case NUMERIC -> NumberParser.appendNumeric(text, out);
            case DATE -> out.appendLong(new DateTimeParser(text).date());
            case TIME -> out.appendLong(TimeValues.roundTime(new DateTimeParser(text).time(), type));
            case TIMESTAMP -> out.appendLong(TimeValues.round(new DateTimeParser(text).timestamp(), type));
            case TIMESTAMP_TZ -> out.appendLong(TimeValues.round(new DateTimeParser(text).instant(zone), type));
            case INTERVAL -> Values.append(type, new IntervalParser(text).parse(), out);
            case UUID -> Values.append(type, parseUuid(text), out);
            case ROW -> throw AsterismException.unsupported("reading a row from text");
            // Strings were read above, since their spaces count.
            case CHAR, VARCHAR, VARBINARY, JSON, JSONB, ENUM, ARRAY, NULL -> throw text.malformed();
        }
    }

    public void append(String text, VectorBuilder out) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        append(utf8, 0, utf8.length, out);
    }

    /** The value in its boxed form. */
    public Object parse(String text) {
        VectorBuilder builder = new VectorBuilder(type.layout(), 1);
        append(text, builder);
        return Objects.requireNonNull(Values.read(type, builder.build(), 0));
    }

    /** A user's text as an error message shows it: quoted, short, and on one line. */
    public static String quote(String text) {
        boolean cut = text.codePointCount(0, text.length()) > LONGEST_QUOTE;
        String shown = cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "..." : text;
        return '"' + shown.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ") + '"';
    }

    private static boolean parseBoolean(TextCursor text) {
        if (text.abbreviates("true") || text.abbreviates("yes") || text.restIs("on") || text.restIs("1")) {
            return true;
        }
        if (text.abbreviates("false") || text.abbreviates("no") || text.restIs("off") || text.restIs("0")) {
            return false;
        }
        throw text.malformed();
    }

    private static UUID parseUuid(TextCursor text) {
        boolean braced = text.take('{');
        long high = 0;
        long low = 0;
        for (int digit = 0; digit < 32; digit++) {
            if (digit > 0 && digit % 4 == 0) {
                text.take('-');
            }
            high = high << 4 | low >>> 60;
            low = low << 4 | text.hexDigit();
        }
        if (braced) {
            text.expect('}');
        }
        text.expectEnd();
        return new UUID(high, low);
    }
}
