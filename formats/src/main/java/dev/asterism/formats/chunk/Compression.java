package dev.asterism.formats.chunk;

import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.InputFile;
import io.airlift.compress.zstd.ZstdInputStream;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** How a text file as a whole is compressed. */
public enum Compression {
    NONE,
    GZIP,
    ZSTD;

    private static final int BUFFER_BYTES = 64 << 10;

    static Compression of(InputFile file) {
        return file.signature()
                .map(kind -> switch (kind) {
                    case GZIP -> GZIP;
                    case ZSTD -> ZSTD;
                    default -> NONE;
                })
                .orElse(NONE);
    }

    /** What the options say, or else the name of the file. */
    public static Compression toWrite(String fileName, FileOptions options) {
        return given(options).orElse(forName(fileName));
    }

    static Optional<Compression> given(FileOptions options) {
        return options.choice("COMPRESSION", List.of(values()));
    }

    private static Compression forName(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        if (name.endsWith(".gz")) {
            return GZIP;
        }
        return name.endsWith(".zst") || name.endsWith(".zstd") ? ZSTD : NONE;
    }

    InputStream decompress(InputStream bytes) throws IOException {
        return switch (this) {
            case NONE -> bytes;
            case GZIP -> new GZIPInputStream(bytes, BUFFER_BYTES);
            case ZSTD -> new ZstdInputStream(bytes);
        };
    }

    public OutputStream compress(OutputStream bytes) throws IOException {
        return switch (this) {
            case NONE -> bytes;
            case GZIP -> new GZIPOutputStream(bytes, BUFFER_BYTES);
            case ZSTD -> new ZstdOutputStream(bytes);
        };
    }
}
