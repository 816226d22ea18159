package dev.asterism.formats.postgres;

import com.google.protobuf.ByteString;
import dev.asterism.formats.chunk.ChunkWriter;
import dev.asterism.formats.chunk.Compression;
import dev.asterism.formats.file.BatchWriter;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.header.Header;
import dev.asterism.storage.text.ElementTexts;
import dev.asterism.storage.vector.FlatVector;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;

/** Spells rows as PostgreSQL's {@code COPY TO} does in its text format. */
public final class TextWriter implements ChunkWriter.Spelling {
    private final List<FileColumn> columns;
    private final ZoneId zone;
    private final TextOptions options;

    private TextWriter(List<FileColumn> columns, TextOptions options, ZoneId zone) {
        this.columns = columns;
        this.zone = zone;
        this.options = options;
    }

    /** The file's name tells the compression, unless the options do. */
    public static BatchWriter open(
            OutputStream file, String fileName, List<FileColumn> columns, FileOptions given, WorkContext context)
            throws IOException {
        given.allowOnly("writing the text format", "FORMAT", "HEADER", "DELIMITER", "NULL", "COMPRESSION");
        if (Header.of(given) == Header.MATCH) {
            throw FileOptions.invalid("HEADER MATCH is only for reading");
        }
        TextWriter spelling = new TextWriter(columns, TextOptions.of(given), context.timeZone());
        return new ChunkWriter(file, Compression.toWrite(fileName, given), columns, spelling, context);
    }

    @Override
    public String start() {
        StringBuilder text = new StringBuilder();
        for (int column = 0; options.header().isPresent() && column < columns.size(); column++) {
            appendEscaped(text, columns.get(column).name());
            endField(text, column);
        }
        return text.toString();
    }

    @Override
    public ByteString rows(FlatVector[] vectors, int count, boolean first) {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < count; row++) {
            for (int column = 0; column < vectors.length; column++) {
                String value = ElementTexts.text(columns.get(column).type(), vectors[column], row, zone);
                if (value == null) {
                    text.append(options.nullText());
                } else {
                    appendEscaped(text, value);
                }
                endField(text, column);
            }
        }
        return ByteString.copyFromUtf8(text.toString());
    }

    private void endField(StringBuilder text, int column) {
        text.append(column + 1 < columns.size() ? (char) options.delimiter() : '\n');
    }

    private void appendEscaped(StringBuilder text, String value) {
        for (int at = 0; at < value.length(); at++) {
            char character = value.charAt(at);
            int control = character < ' ' ? TextScanner.CONTROLS.indexOf(character) : -1;
            if (control >= 0 || character == '\\' || character == options.delimiter()) {
                text.append('\\');
            }
            text.append(control < 0 ? character : TextScanner.NAMED.charAt(control));
        }
    }
}
