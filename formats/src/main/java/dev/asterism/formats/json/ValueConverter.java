package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.asterism.formats.chunk.Words;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.spelling.AmbiguousValue;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.ValueReader;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.VectorBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts JSON values to the type of one column. One thread uses it. */
final class ValueConverter {
    private final TypeKind kind;
    private final boolean hasJsonElements;
    private final ValueParser parser;
    /** For numbers, which JSON spells in one way. */
    private final ValueReader numbers;
    /** For strings in a column that is not text. */
    private final ValueReader strings;

    private final @Nullable EpochUnit epoch;
    private final int safeDigits;

    // The value that was last given, for a message.
    private byte[] text = {};
    private int from;
    private int to;

    ValueConverter(FileColumn column, int place, Conventions conventions, @Nullable EpochUnit epoch, ZoneId zone) {
        this.kind = column.type().kind();
        this.hasJsonElements = ArrayType.elementOf(column.type()).kind().isJson();
        this.parser = ValueParser.of(column.type(), zone);
        this.numbers = new ValueReader(column, place, Conventions.PLAIN, false, zone);
        this.strings = new ValueReader(column, place, conventions, true, zone);
        this.epoch = epoch;
        this.safeDigits = ValueReader.safeDigits(column.type());
    }

    /** Whether {@link #appendScalar} takes any value that is no object or array. */
    boolean takesScalars() {
        return !kind.isJson();
    }

    /** Appends the value whose first token the cursor is at. */
    void append(JsonToken token, ObjectCursor object, VectorBuilder out) throws IOException {
        to = from;
        if (token == JsonToken.VALUE_NULL) {
            appendNull(out);
        } else if (token == JsonToken.START_ARRAY && kind == TypeKind.ARRAY) {
            byte[] literal = arrayLiteral(object).getBytes(StandardCharsets.UTF_8);
            remember(literal, 0, literal.length);
            parser.append(text, from, to, out);
        } else if (takesScalars() && !token.isStructStart()) {
            int length = object.readScalar();
            appendScalar(token, object.value(), 0, length, out);
        } else {
            int length = object.readJson();
            remember(object.value(), 0, length);
            if (!kind.isJson() && !kind.isText()) {
                throw new AsterismException(
                        SqlState.INVALID_TEXT_REPRESENTATION, "an object or an array needs a column of JSON or text");
            }
            parser.append(text, from, to, out);
        }
    }

    /** Reads an array to its end, and spells it as SQL does. */
    private String arrayLiteral(ObjectCursor object) throws IOException {
        StringJoiner literal = new StringJoiner(",", "{", "}");
        for (JsonToken token = object.parser().nextToken();
                token != JsonToken.END_ARRAY;
                token = object.parser().nextToken()) {
            if (token == JsonToken.VALUE_NULL) {
                literal.add("NULL");
            } else {
                int length = hasJsonElements || token.isStructStart() ? object.readJson() : object.readScalar();
                String element = new String(object.value(), 0, length, StandardCharsets.UTF_8);
                literal.add('"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            }
        }
        return literal.toString();
    }

    void appendNull(VectorBuilder out) {
        numbers.appendNull(out);
    }

    /** A word can be read at any byte of the text. */
    void appendScalar(JsonToken token, byte[] utf8, int start, int end, VectorBuilder out) {
        if (token == JsonToken.VALUE_NUMBER_INT && end - start <= safeDigits && utf8[start] != '-') {
            out.appendLong(Words.number(Words.read(utf8, start), end - start));
        } else {
            remember(utf8, start, end);
            convert(token, out);
        }
    }

    private void remember(byte[] utf8, int start, int end) {
        text = utf8;
        from = start;
        to = end;
    }

    private void convert(JsonToken token, VectorBuilder out) {
        if (token == JsonToken.VALUE_NULL) {
            appendNull(out);
        } else if (kind.isText() || kind == TypeKind.ENUM) {
            parser.append(text, from, to, out);
        } else if (kind == TypeKind.VARBINARY) {
            appendBinary(lastValue(), out);
        } else if (token == JsonToken.VALUE_STRING) {
            strings.append(text, from, to, true, out);
        } else if (token.isNumeric() && !kind.isNumeric() && kind != TypeKind.BOOLEAN) {
            appendEpoch(lastValue(), out);
        } else {
            numbers.append(text, from, to, true, out);
        }
    }

    /** Any other string could be base64 or the bytes themselves. */
    private void appendBinary(String value, VectorBuilder out) {
        if (!value.isEmpty() && !value.startsWith("\\x")) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    "binary values are written \\x0102; load base64 as text, and decode it");
        }
        numbers.append(value, out);
    }

    private void appendEpoch(String number, VectorBuilder out) {
        if (kind != TypeKind.DATE && kind != TypeKind.TIMESTAMP && kind != TypeKind.TIMESTAMP_TZ) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION, "a value of this column is written as a string");
        }
        if (epoch == null) {
            throw AmbiguousValue.epoch(number);
        }
        numbers.append(epoch.timestamp(number), out);
    }

    /** The text of the value that was last appended, or refused. */
    String lastValue() {
        return new String(text, from, to - from, StandardCharsets.UTF_8);
    }

    List<String> notes() {
        return Stream.concat(numbers.notes().stream(), strings.notes().stream()).toList();
    }
}
