package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.spelling.AmbiguousValue;
import dev.asterism.formats.spelling.Conventions;
import dev.asterism.formats.spelling.ValueReader;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.VectorBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts JSON values to the type of one column. One thread uses it. */
final class ValueConverter {
    private final TypeKind kind;
    private final ValueParser parser;
    /** For numbers, which JSON spells in one way. */
    private final ValueReader numbers;
    /** For strings in a column that is not text. */
    private final ValueReader strings;

    private final @Nullable EpochUnit epoch;
    private final int safeDigits;
    private int length;

    ValueConverter(FileColumn column, int place, Conventions conventions, @Nullable EpochUnit epoch, ZoneId zone) {
        this.kind = column.type().kind();
        this.parser = ValueParser.of(column.type(), zone);
        this.numbers = new ValueReader(column, place, Conventions.PLAIN, false, zone);
        this.strings = new ValueReader(column, place, conventions, true, zone);
        this.epoch = epoch;
        this.safeDigits = ValueReader.safeDigits(column.type());
    }

    /** Appends the value whose first token the cursor is at. */
    void append(JsonToken token, ObjectCursor object, VectorBuilder out) throws IOException {
        length = 0;
        if (token == JsonToken.VALUE_NUMBER_INT && object.parser().getTextLength() <= safeDigits) {
            out.appendLong(object.parser().getLongValue());
        } else if (token == JsonToken.VALUE_NULL) {
            numbers.appendNull(out);
        } else if (kind.isJson() || token.isStructStart()) {
            length = object.readJson();
            if (!kind.isJson() && !kind.isText()) {
                throw new AsterismException(
                        SqlState.INVALID_TEXT_REPRESENTATION, "an object or an array needs a column of JSON or text");
            }
            parser.append(object.value(), 0, length, out);
        } else {
            length = object.readScalar();
            if (kind.isText() || kind == TypeKind.ENUM) {
                parser.append(object.value(), 0, length, out);
            } else if (kind == TypeKind.VARBINARY) {
                appendBinary(lastValue(object), out);
            } else if (token == JsonToken.VALUE_STRING) {
                strings.append(object.value(), 0, length, true, out);
            } else if (token.isNumeric() && !kind.isNumeric() && kind != TypeKind.BOOLEAN) {
                appendEpoch(lastValue(object), out);
            } else {
                numbers.append(object.value(), 0, length, true, out);
            }
        }
    }

    /** Any other string could be base64 or the bytes themselves. */
    private void appendBinary(String text, VectorBuilder out) {
        if (!text.isEmpty() && !text.startsWith("\\x")) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    "binary values are written \\x0102; load base64 as text, and decode it");
        }
        numbers.append(text, out);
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
    String lastValue(ObjectCursor object) {
        return new String(object.value(), 0, length, StandardCharsets.UTF_8);
    }

    List<String> notes() {
        return Stream.concat(numbers.notes().stream(), strings.notes().stream()).toList();
    }
}
