package dev.asterism.formats.chunk;

import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileSignature;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.row.BadRecord;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** A file's text as UTF-8: decompressed, decoded, and without its byte-order mark. Threads may share it. */
public final class TextFile {
    /** Stands for bytes that do not decode. No text may hold it, so a parser reports it with its line. */
    private static final String UNDECODABLE = "\0";

    private final InputFile file;
    private final Compression compression;
    private final Charset encoding;

    /** A byte-order mark overrides the encoding. */
    public TextFile(InputFile file, Charset declared) {
        this.file = file;
        this.compression = Compression.of(file);
        try (InputStream raw = file.stream()) {
            BOMInputStream bytes = withoutMark(raw);
            this.encoding = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : declared;
            Optional<FileSignature> signature = FileSignature.of(bytes.readNBytes(FileSignature.LENGTH));
            if (signature.isPresent()) {
                throw new AsterismException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "%s is %s; it is not text"
                                .formatted(file.name(), signature.get().description()));
            }
        } catch (IOException failure) {
            throw InputFile.unreadable(file.name(), failure);
        }
    }

    /** What {@code ENCODING} names, or UTF-8. The first bytes tell the compression, so that option is only checked. */
    public static Charset encoding(FileOptions options) {
        Compression.given(options);
        String name = options.text("ENCODING").orElse("UTF-8");
        try {
            // PostgreSQL spells the Windows code pages WIN1252 and so on.
            return Charset.forName(
                    name.replaceFirst("(?i)^win(?=\\d)", "windows-").replaceFirst("(?i)^latin-1$", "latin1"));
        } catch (IllegalArgumentException unknown) {
            throw FileOptions.invalid(
                    "unknown ENCODING '%s'; examples are 'UTF-8', 'UTF-16LE' and 'windows-1252'".formatted(name));
        }
    }

    private BOMInputStream withoutMark(InputStream raw) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(new Decompressed(raw))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
    }

    public InputFile file() {
        return file;
    }

    public String describe() {
        return (compression == Compression.NONE ? "" : compression.name().toLowerCase(Locale.ROOT) + ", ")
                + encoding.name();
    }

    /** The fault of some text that has a NUL character, or bytes that are not valid. */
    public BadRecord undecodable(int line, int field, String text) {
        String problem = encoding.equals(StandardCharsets.UTF_8) && text.contains(UNDECODABLE)
                ? "text cannot hold a NUL character; if the file is UTF-16, use ENCODING 'UTF-16LE' or 'UTF-16BE'"
                : "%s is not valid %s; name the file's encoding, as in ENCODING 'windows-1252', which Excel often writes"
                        .formatted(BadRecord.show(text), encoding.name());
        return new BadRecord(SqlState.INVALID_ENCODING, line, field, problem);
    }

    /** The text after so many lines. Its reader must look for what is {@link #undecodable}. */
    public InputStream open(long skippedLines, WorkContext context) throws IOException {
        InputStream raw = new Watched(file.stream(), context);
        boolean opened = false;
        try {
            InputStream text = new BufferedInputStream(asUtf8(withoutMark(raw)));
            skipLines(text, skippedLines);
            opened = true;
            return text;
        } finally {
            if (!opened) {
                raw.close();
            }
        }
    }

    private InputStream asUtf8(InputStream bytes) throws IOException {
        if (encoding.equals(StandardCharsets.UTF_8)) {
            return bytes;
        }
        CharsetDecoder decoder = encoding.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(UNDECODABLE);
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(bytes, decoder))
                .setCharset(StandardCharsets.UTF_8)
                .get();
    }

    private static void skipLines(InputStream text, long lines) throws IOException {
        long left = lines;
        while (left > 0) {
            int next = text.read();
            if (next < 0) {
                return;
            }
            if (next == '\r') {
                text.mark(1);
                if (text.read() != '\n') {
                    text.reset();
                }
            }
            left -= next == '\r' || next == '\n' ? 1 : 0;
        }
    }

    /** A stream that is only read in blocks. */
    private abstract static class BlockStream extends FilterInputStream {
        BlockStream(InputStream source) {
            super(source);
        }

        @Override
        public abstract int read(byte[] target, int offset, int length) throws IOException;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }
    }

    private static final class Watched extends BlockStream {
        private final WorkContext context;

        Watched(InputStream source, WorkContext context) {
            super(source);
            this.context = context;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            context.cancelCheck().run();
            int count = in.read(target, offset, length);
            context.bytesRead().accept(Math.max(0, count));
            return count;
        }
    }

    /** Reports whatever the decompressor throws as damage to the file. */
    private final class Decompressed extends BlockStream {
        Decompressed(InputStream raw) throws IOException {
            super(raw);
            try {
                in = compression.decompress(raw);
            } catch (IOException failure) {
                throw damaged(failure);
            }
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            try {
                return in.read(target, offset, length);
            } catch (AsterismException cancelled) {
                throw cancelled;
            } catch (IOException | RuntimeException failure) {
                if (compression == Compression.NONE) {
                    throw failure;
                }
                throw damaged(failure);
            }
        }

        private AsterismException damaged(Exception failure) {
            return file.damaged(
                    "its %s data is cut short or not valid"
                            .formatted(compression.name().toLowerCase(Locale.ROOT)),
                    failure);
        }
    }
}
