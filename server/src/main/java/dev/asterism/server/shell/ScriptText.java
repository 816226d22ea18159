package dev.asterism.server.shell;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a script, read as they are needed. Its encoding is that of a byte-order mark, or else the one given, or else the one that a
 * dump declares at its top, or else UTF-8. Bytes that do not decode are an error.
 */
public final class ScriptText implements Closeable {
    private static final int TOP_BYTES = 2048;
    private static final Pattern DECLARATION = Pattern.compile("(?m)^(SET client_encoding = '(\\w+)');");

    private final Reader reader;
    private final Charset charset;
    private final @Nullable Path file;
    private final @Nullable String declaration;
    private final boolean dump;
    private final char[] buffer = new char[1 << 13];
    private int position;
    private int filled;
    private long lines;
    private @Nullable IOException fault;

    private ScriptText(
            Reader reader, Charset charset, @Nullable Path file, @Nullable String declaration, boolean dump) {
        this.dump = dump;
        this.reader = reader;
        this.charset = charset;
        this.file = file;
        this.declaration = declaration;
    }

    public static ScriptText of(String text) {
        return new ScriptText(new StringReader(text), StandardCharsets.UTF_8, null, null, false);
    }

    public static ScriptText ofStandardInput(@Nullable Charset encoding) throws IOException {
        return decoding(System.in, encoding, null);
    }

    /** A regular file is first read to its end, so that nothing runs of one in the wrong encoding. */
    public static ScriptText of(Path file, @Nullable Charset encoding) throws IOException {
        if (Files.isRegularFile(file)) {
            try (ScriptText whole = open(file, encoding)) {
                String line;
                do {
                    line = whole.nextLine();
                } while (line != null);
            }
        }
        return open(file, encoding);
    }

    private static ScriptText open(Path file, @Nullable Charset encoding) throws IOException {
        try {
            return decoding(Files.newInputStream(file), encoding, file);
        } catch (IOException e) {
            throw new IOException("Cannot read " + file + ": " + ErrorLine.reason(e), e);
        }
    }

    private static ScriptText decoding(InputStream bytes, @Nullable Charset given, @Nullable Path file)
            throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        InputStream content = new BufferedInputStream(marked);
        content.mark(TOP_BYTES);
        String start = new String(content.readNBytes(TOP_BYTES), StandardCharsets.ISO_8859_1);
        Matcher top = DECLARATION.matcher(start);
        content.reset();
        Charset declared = top.find() ? charsetOf(top.group(2)) : null;
        Charset charset = marked.hasBOM()
                ? Charset.forName(marked.getBOMCharsetName())
                : given != null ? given : Objects.requireNonNullElse(declared, StandardCharsets.UTF_8);
        // No statement may hold a NUL character, so one stands for whatever does not decode.
        Reader reader = new InputStreamReader(
                content,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith("\0"));
        return new ScriptText(
                reader,
                charset,
                file,
                declared == null ? null : top.group(1),
                start.contains("-- PostgreSQL database dump"));
    }

    /** Null for a name of PostgreSQL's that the JVM lacks. */
    private static @Nullable Charset charsetOf(String encoding) {
        String name = encoding.replaceFirst("^WIN", "cp")
                .replaceFirst("^ISO_8859_", "ISO-8859-")
                .replaceFirst("^KOI8", "KOI8-");
        return !name.startsWith("_") && Charset.isSupported(name) ? Charset.forName(name) : null;
    }

    /** Null unless the script is a file. */
    @Nullable
    Path file() {
        return file;
    }

    /** Whether {@code pg_dump} wrote it. */
    boolean isDump() {
        return dump;
    }

    /** Whether a statement is the one that declares the encoding, and so has been carried out. */
    boolean isDeclaration(String sql) {
        return sql.equals(declaration);
    }

    /** The number of the last line read. */
    long lineNumber() {
        return lines;
    }

    /** The next line with its line break; null at the end. After a failure every call fails. */
    @Nullable
    String nextLine() throws IOException {
        String line = fault == null ? readLine() : null;
        if (line != null && line.indexOf(0) >= 0) {
            fault = new IOException(
                    "%s, line %d is not %s text; name its encoding, as in --encoding windows-1252, or save it as UTF-8"
                            .formatted(file == null ? "The input" : file, lines, charset));
        }
        if (fault != null) {
            throw fault;
        }
        return line;
    }

    private @Nullable String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        boolean whole = false;
        while (!whole && (position < filled || fill())) {
            int start = position;
            while (!whole && position < filled) {
                whole = buffer[position++] == '\n';
            }
            line.append(buffer, start, position - start);
        }
        if (line.isEmpty()) {
            return null;
        }
        lines++;
        return line.toString();
    }

    private boolean fill() throws IOException {
        position = 0;
        filled = Math.max(0, reader.read(buffer));
        return filled > 0;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
