package dev.asterism.formats.csv;

import dev.asterism.formats.file.FileSignature;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * A file's text as UTF-8, without its byte-order mark.
 *
 * @param encoding what the file itself is in
 */
record Utf8Text(InputStream bytes, Charset encoding) {
    private record Mark(String hex, String encoding) {}

    /** UTF-32's little-endian mark begins like UTF-16's, so it comes first. */
    private static final List<Mark> MARKS = List.of(
            new Mark("efbbbf", "UTF-8"),
            new Mark("fffe0000", "UTF-32LE"),
            new Mark("0000feff", "UTF-32BE"),
            new Mark("fffe", "UTF-16LE"),
            new Mark("feff", "UTF-16BE"));

    static Utf8Text open(InputStream file, String fileName, Charset declared) throws IOException {
        PushbackInputStream input = new PushbackInputStream(file, FileSignature.LENGTH);
        byte[] start = input.readNBytes(FileSignature.LENGTH);
        Optional<FileSignature> signature = FileSignature.of(start);
        if (signature.isPresent()) {
            throw new AsterismException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "%s is %s, and loading that is not supported; save it as plain CSV"
                            .formatted(fileName, signature.get().description()));
        }
        String hex = HexFormat.of().formatHex(start);
        Optional<Mark> mark =
                MARKS.stream().filter(each -> hex.startsWith(each.hex())).findFirst();
        int markLength = mark.map(found -> found.hex().length() / 2).orElse(0);
        Charset encoding = mark.map(found -> Charset.forName(found.encoding())).orElse(declared);
        input.unread(start, markLength, start.length - markLength);
        return new Utf8Text(
                encoding.equals(StandardCharsets.UTF_8) ? input : new Utf8Transcoder(input, encoding), encoding);
    }
}
