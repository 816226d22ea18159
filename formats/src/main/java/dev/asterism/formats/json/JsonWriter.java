package dev.asterism.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.google.protobuf.ByteString;
import dev.asterism.formats.chunk.ChunkWriter;
import dev.asterism.formats.chunk.Compression;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.text.JsonValues;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;

/** Spells each row as a JSON object on a line of its own, and all of them perhaps as an array. */
public final class JsonWriter implements ChunkWriter.Spelling {
    private final List<FileColumn> columns;
    private final List<SerializedString> keys;
    private final List<ValueFormatter> formatters;
    private final boolean asArray;
    private final ZoneId zone;

    private JsonWriter(List<FileColumn> columns, boolean asArray, ZoneId zone) {
        this.columns = columns;
        this.keys = ColumnMatch.distinctNames(
                        columns.stream().map(FileColumn::name).toList())
                .stream()
                .map(SerializedString::new)
                .toList();
        this.formatters = columns.stream()
                .map(column -> ValueFormatter.of(column.type(), zone))
                .toList();
        this.asArray = asArray;
        this.zone = zone;
    }

    /** The file's name tells the compression, unless the options do. */
    public static BatchWriter open(
            OutputStream file, String fileName, List<FileColumn> columns, FileOptions options, WorkContext context)
            throws IOException {
        options.allowOnly("writing JSON", "FORMAT", "ARRAY", "COMPRESSION");
        JsonWriter spelling = new JsonWriter(columns, options.flag("ARRAY").orElse(false), context.timeZone());
        return new ChunkWriter(file, Compression.toWrite(fileName, options), columns, spelling, context);
    }

    @Override
    public String start() {
        return asArray ? "[" : "";
    }

    @Override
    public String end() {
        return asArray ? "\n]\n" : "";
    }

    @Override
    public ByteString rows(FlatVector[] vectors, int count, boolean first) throws IOException {
        ByteString.Output text = ByteString.newOutput();
        try (JsonGenerator out = JsonFile.FACTORY.createGenerator(text).setRootValueSeparator(null)) {
            for (int row = 0; row < count; row++) {
                out.writeRaw(!asArray ? "" : first && row == 0 ? "\n" : ",\n");
                out.writeStartObject();
                for (int column = 0; column < vectors.length; column++) {
                    out.writeFieldName(keys.get(column));
                    writeValue(out, column, vectors[column], row);
                }
                out.writeEndObject();
                out.writeRaw(asArray ? "" : "\n");
            }
        }
        return text.toByteString();
    }

    /** Values are as {@code to_json} gives them. The commonest types need not be built as JSON first. */
    private void writeValue(JsonGenerator out, int column, FlatVector vector, int row) throws IOException {
        DataType type = columns.get(column).type();
        if (vector.isNull(row)) {
            out.writeNull();
        } else if (type.kind().isExact()) {
            out.writeNumber(formatters.get(column).format(vector, row));
        } else if (type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.DATE) {
            out.writeString(formatters.get(column).format(vector, row));
        } else {
            String json = type.kind().isJson()
                    ? formatters.get(column).format(vector, row)
                    : JsonValues.add(type, vector, row, zone, JsonBuilder.of(false))
                            .build()
                            .toString();
            // A line end in JSON is only ever white space.
            out.writeRawValue(json.replace('\n', ' ').replace('\r', ' '));
        }
    }
}
