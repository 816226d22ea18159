package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileSignature;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file's text as UTF-8: decompressed, decoded, and without its byte-order mark. Threads may share it. */
final class TextFile {
    private record Mark(String hex, String encoding) {}

    /** UTF-32's little-endian mark begins like UTF-16's, so it comes first. */
    private static final List<Mark> MARKS = List.of(
            new Mark("efbbbf", "UTF-8"),
            new Mark("fffe0000", "UTF-32LE"),
            new Mark("0000feff", "UTF-32BE"),
            new Mark("fffe", "UTF-16LE"),
            new Mark("feff", "UTF-16BE"));

    private static final int START_BYTES = 256;
    private static final int SURVEY_CHUNK_BYTES = 256 << 10;

    private final InputFile file;
    private final Compression compression;
    private final int markLength;
    /** Null for text that is UTF-8 unless it proves not to be. */
    private final @Nullable Charset known;

    private volatile @Nullable Boolean western;

    TextFile(InputFile file, @Nullable Charset declared) {
        this.file = file;
        this.compression = Compression.of(file);
        byte[] start = start();
        Optional<FileSignature> signature = FileSignature.of(start);
        if (signature.isPresent()) {
            throw new AsterismException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "%s is %s, which cannot be read as CSV"
                            .formatted(file.name(), signature.get().description()));
        }
        String hex = HexFormat.of().formatHex(start);
        Optional<Mark> mark =
                MARKS.stream().filter(each -> hex.startsWith(each.hex())).findFirst();
        markLength = mark.map(found -> found.hex().length() / 2).orElse(0);
        known = mark.map(found -> Charset.forName(found.encoding()))
                .orElse(declared == null ? unmarkedUtf16(start) : declared);
    }

    private byte[] start() {
        try (InputStream raw = file.stream()) {
            return new Decompressed(raw).readNBytes(START_BYTES);
        } catch (IOException failure) {
            throw InputFile.unreadable(file.name(), failure);
        }
    }

    /** In UTF-16, every other byte of delimiters, digits and line ends is zero. */
    private static @Nullable Charset unmarkedUtf16(byte[] start) {
        int[] zeros = new int[2];
        for (int at = 0; at < start.length; at++) {
            zeros[at % 2] += start[at] == 0 ? 1 : 0;
        }
        int most = Math.max(zeros[0], zeros[1]);
        if (most < 2 || 8 * most < start.length || 8 * Math.min(zeros[0], zeros[1]) > most) {
            return null;
        }
        return zeros[1] > zeros[0] ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
    }

    InputFile file() {
        return file;
    }

    String describe() {
        return (compression == Compression.NONE ? "" : compression.name().toLowerCase(Locale.ROOT) + ", ")
                + (Boolean.TRUE.equals(western) ? WesternText.ENCODING : encoding()).name();
    }

    Charset encoding() {
        return known == null ? StandardCharsets.UTF_8 : known;
    }

    /** The text after so many lines. Each chunk of it must pass through {@link #decoded}. */
    InputStream open(long skippedLines, WorkContext context) throws IOException {
        InputStream raw = new Watched(file.stream(), context);
        boolean opened = false;
        try {
            InputStream bytes = new Decompressed(raw);
            bytes.skipNBytes(markLength);
            InputStream text = new BufferedInputStream(
                    encoding().equals(StandardCharsets.UTF_8) ? bytes : new Utf8Transcoder(bytes, encoding()));
            skipLines(text, skippedLines);
            opened = true;
            return text;
        } finally {
            if (!opened) {
                raw.close();
            }
        }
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

    /**
     * The chunk in UTF-8, if it can be. The first that is not has the whole file judged; if that is Windows-1252, the
     * chunks that passed for UTF-8 were ASCII.
     */
    Chunk decoded(Chunk chunk, WorkContext context) {
        return known != null || chunk.isValidUtf8() || !isWestern(context)
                ? chunk
                : chunk.decodedFrom(WesternText.ENCODING);
    }

    private synchronized boolean isWestern(WorkContext context) {
        Boolean verdict = western;
        if (verdict == null) {
            WesternText judge = new WesternText();
            try (InputStream text = open(0, context.unreported())) {
                ChunkSplitter lines = new ChunkSplitter(
                        text, new Dialect((byte) ',', Dialect.NO_QUOTE, Dialect.NO_QUOTE), SURVEY_CHUNK_BYTES);
                for (Chunk chunk = lines.next(); chunk != null; chunk = lines.next()) {
                    judge.add(chunk);
                }
            } catch (IOException failure) {
                throw InputFile.unreadable(file.name(), failure);
            }
            verdict = judge.isPlausible();
            western = verdict;
        }
        return verdict;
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
