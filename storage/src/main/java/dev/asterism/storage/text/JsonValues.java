package dev.asterism.storage.text;

import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.RowType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.RowColumn;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;

/** Turns SQL values into JSON, as {@code to_json} does. */
public final class JsonValues {
    private static final Pattern WHOLE_HOURS = Pattern.compile("([+-]\\d\\d)( BC)?$");

    private JsonValues() {}

    /** Adds one row of a vector to a builder, and returns that. */
    public static JsonBuilder add(DataType type, FlatVector vector, int row, ZoneId zone, JsonBuilder out) {
        TypeKind kind = type.kind();
        if (vector.isNull(row)) {
            return out.nullValue();
        }
        if (kind.isJson()) {
            Json value = ((BytesVector) vector).getJson(row);
            return kind == TypeKind.JSONB ? out.value(value) : out.convert(value);
        }
        if (type instanceof ArrayType array) {
            FlatVector elements = ArrayColumn.elementsOf(array, vector, row);
            out.startArray();
            for (int index = 0; index < elements.size(); index++) {
                add(array.element(), elements, index, zone, out);
            }
            return out.end();
        }
        if (type instanceof RowType record) {
            List<FlatVector> fields = RowColumn.fields(record, vector, row);
            out.startObject();
            for (int field = 0; field < fields.size(); field++) {
                add(
                        record.fields().get(field),
                        fields.get(field),
                        0,
                        zone,
                        out.key(record.names().get(field)));
            }
            return out.end();
        }
        String text = ValueFormatter.of(type, zone).format(vector, row);
        if (kind.isNumeric()) {
            // NaN and the infinities are no numbers in JSON.
            return Character.isDigit(text.charAt(text.length() - 1)) ? out.number(text) : out.string(text);
        }
        return switch (kind) {
            case BOOLEAN -> out.bool(((LongVector) vector).values()[row] != 0);
            case CHAR ->
                out.string(text + " ".repeat(Math.max(0, type.precision() - text.codePointCount(0, text.length()))));
            case TIMESTAMP -> out.string(text.replaceFirst(" ", "T"));
            case TIMESTAMP_TZ ->
                out.string(WHOLE_HOURS.matcher(text.replaceFirst(" ", "T")).replaceFirst("$1:00$2"));
            default -> out.string(text);
        };
    }
}
