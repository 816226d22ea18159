package dev.asterism.formats.file;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/** Kinds of file that are not plain text, known by their first bytes. */
public enum FileSignature {
    GZIP("a gzip file", "1f8b08.*"),
    ZSTD("a zstd file", "28b52ffd.*"),
    BZIP2("a bzip2 file", "425a683.314159.*"),
    XZ("an xz file", "fd377a585a00.*"),
    ZIP("a zip file, or an Excel workbook for read_xlsx", "504b0304.*"),
    OLD_EXCEL("an old (.xls) or encrypted Excel workbook", "d0cf11e0.*"),
    PARQUET("a Parquet file", "504152(31|45)15.*");

    /** How many bytes {@link #of} needs. */
    public static final int LENGTH = 8;

    private final String description;
    private final String hexPattern;

    FileSignature(String description, String hexPattern) {
        this.description = description;
        this.hexPattern = hexPattern;
    }

    public static Optional<FileSignature> of(byte[] firstBytes) {
        String start = HexFormat.of().formatHex(firstBytes, 0, Math.min(LENGTH, firstBytes.length));
        return Arrays.stream(values())
                .filter(kind -> start.matches(kind.hexPattern))
                .findFirst();
    }

    public String description() {
        return description;
    }
}
