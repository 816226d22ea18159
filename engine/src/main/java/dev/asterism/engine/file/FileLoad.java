package dev.asterism.engine.file;

import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file that a client hands over, to be loaded as {@code COPY} would. Its paths are trusted: no {@link FileAccess}
 * applies to them.
 *
 * @param table {@code name} or {@code schema.name}; a part that holds a dot stands in double quotes. The table is made,
 *     with inferred types, if it is missing
 * @param fileName the file as messages name it
 * @param options those of {@code COPY}, by names in any case
 * @param rejects where bad rows go, in place of failing the load
 */
public record FileLoad(
        String table,
        Path file,
        String fileName,
        Map<String, String> options,
        @Nullable Path rejects) {

    private static final String PART = "(\"(?:[^\"]|\"\")++\"|[^.\"]++)";
    private static final Pattern NAME = Pattern.compile("(?:" + PART + "\\.)?" + PART);

    public QualifiedName tableName() {
        Matcher name = NAME.matcher(table);
        if (!name.matches()) {
            throw new AsterismException(
                    SqlState.SYNTAX_ERROR,
                    ValueParser.quote(table)
                            + " is no table name; write NAME or SCHEMA.NAME, in double quotes if it holds a dot");
        }
        return new QualifiedName(name.group(1) == null ? null : unquoted(name.group(1)), unquoted(name.group(2)));
    }

    private static String unquoted(String part) {
        return part.startsWith("\"") ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : part;
    }
}
