package dev.asterism.storage.file;

import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The numbered files of a database. A name of any other form is not ours, and is left alone. */
public enum FileKind {
    EXTENT(".extent"),
    INDEX(".index"),
    MARKERS(".deletes"),
    LOG(".wal"),
    MOVES(".moves"),
    ROLLUP(".rollup"),
    GROUPS(".groups");

    private static final Pattern NAME = Pattern.compile("([0-9]{13})(\\.[a-z]+)");

    private final String suffix;

    FileKind(String suffix) {
        this.suffix = suffix;
    }

    public String fileName(long id) {
        return String.format(Locale.ROOT, "%013d%s", id, suffix);
    }

    /** Whether a name is that of an extent or an index. */
    static boolean holdsRows(String name) {
        return name.endsWith(EXTENT.suffix) || name.endsWith(INDEX.suffix);
    }

    /** Whether a name is that of a rollup's file, which the manifest and the log know nothing of. */
    public static boolean isOfRollup(String name) {
        return idOf(name).isPresent() && (name.endsWith(ROLLUP.suffix) || name.endsWith(GROUPS.suffix));
    }

    /** The number in a name, if the name is one of ours. */
    public static OptionalLong idOf(String name) {
        Matcher matcher = NAME.matcher(name);
        return matcher.matches() && Arrays.stream(values()).anyMatch(kind -> kind.suffix.equals(matcher.group(2)))
                ? OptionalLong.of(Long.parseLong(matcher.group(1)))
                : OptionalLong.empty();
    }
}
