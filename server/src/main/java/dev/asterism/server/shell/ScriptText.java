package dev.asterism.server.shell;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a script: in the given encoding, unless a byte-order mark names another. Bytes that do not decode are an error. */
public final class ScriptText {
    private ScriptText() {}

    public static String read(Path file, Charset encoding) throws IOException {
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(file);
        } catch (IOException e) {
            String reason = e instanceof NoSuchFileException
                    ? "no such file"
                    : e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new IOException("Cannot read " + file + ": " + reason, e);
        }
        return decode(bytes, encoding, file.toString());
    }

    public static String decode(byte[] bytes, Charset encoding, String source) throws IOException {
        try (BOMInputStream marked = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : encoding;
            // No statement may hold a NUL character, so one stands for whatever does not decode.
            String text = charset.newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith("\0")
                    .decode(ByteBuffer.wrap(marked.readAllBytes()))
                    .toString();
            int fault = text.indexOf(0);
            if (fault >= 0) {
                throw new IOException(
                        "%s, line %d is not %s text; name its encoding, as in --encoding windows-1252, or save it as UTF-8"
                                .formatted(
                                        source,
                                        text.substring(0, fault + 1).lines().count(),
                                        charset));
            }
            return text;
        }
    }
}
