package dev.asterism.engine.file;

import dev.asterism.formats.file.InputFile;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which of a folder's files are its data. */
final class FolderFiles {
    private static final String DOCUMENT = "document";
    /** What a file is by the ending of its name. One with another ending, or none, may be data of any format. */
    private static final Map<String, Pattern> ENDINGS = Map.of(
            "csv",
            ending("csv|tsv|psv|tbl|txt"),
            "json",
            ending("json|jsonl|ndjson"),
            "xlsx",
            ending("xlsx"),
            "parquet",
            ending("parquet|parq|pq"),
            DOCUMENT,
            ending("md|pdf|html|xml|ya?ml|ini|db|crc|sql|py|sh"));

    private FolderFiles() {}

    private static Pattern ending(String choices) {
        return Pattern.compile("(?i)\\.(" + choices + ")(\\.gz|\\.zst)?\\z");
    }

    /**
     * Whether a file or a folder is one that writers leave beside their data, such as {@code _SUCCESS}, {@code _metadata}
     * and {@code _temporary}. A partition such as {@code _id=1} is not, and neither is a file such as {@code _2024.csv}.
     */
    static boolean isMarker(String name) {
        return name.startsWith("_") && name.indexOf('.') < 0 && name.indexOf('=') < 0;
    }

    /**
     * The files of the format, and those that may be. If there are none, all are returned, for the reader to refuse.
     *
     * @param format null if the files are to tell it
     */
    static List<InputFile> data(String folder, List<InputFile> files, @Nullable FileFormat format) {
        String wanted = format == null ? onlyKind(folder, files) : kindOf(format);
        List<InputFile> data = files.stream()
                .filter(file -> kindOf(file).orElse(wanted).equals(wanted))
                .toList();
        return data.isEmpty() ? files : data;
    }

    private static String onlyKind(String folder, List<InputFile> files) {
        List<String> kinds = files.stream()
                .flatMap(file -> kindOf(file).stream())
                .filter(kind -> !kind.equals(DOCUMENT))
                .distinct()
                .toList();
        if (kinds.size() > 1) {
            throw new AsterismException(
                    SqlState.BAD_FILE_FORMAT,
                    "'%s' holds both %s and %s files; give FORMAT, or a pattern"
                            .formatted(folder, kinds.get(0), kinds.get(1)));
        }
        return kinds.isEmpty() ? "" : kinds.get(0);
    }

    /** PostgreSQL's text format has the endings of CSV. */
    private static String kindOf(FileFormat format) {
        String name = format.name().toLowerCase(Locale.ROOT);
        return ENDINGS.containsKey(name) ? name : "csv";
    }

    private static Optional<String> kindOf(InputFile file) {
        String own = file.name().substring(file.name().lastIndexOf('/') + 1);
        return ENDINGS.entrySet().stream()
                .filter(kind -> kind.getValue().matcher(own).find())
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
