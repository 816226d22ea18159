package dev.asterism.engine.file;

import dev.asterism.formats.file.InputFile;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.planner.statement.QualifiedName;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file that a client hands over, to be loaded as {@code COPY} would. Its paths are trusted: no {@link FileAccess}
 * applies to them.
 *
 * @param table {@code name} or {@code schema.name}; a part that holds a dot stands in double quotes. The table is made,
 *     with inferred types, if it is missing
 * @param file finds the file once the statement has begun
 * @param fileName the file as messages name it
 * @param options those of {@code COPY}, by names in any case
 * @param rejects starts the file for the bad rows of the given files, which then do not fail the load
 */
public record FileLoad(
        String table,
        Supplier<InputFile> file,
        String fileName,
        Map<String, String> options,
        @Nullable BiFunction<StatementFiles, List<InputFile>, RejectsFile> rejects) {

    private static final String PART = "(\"(?:[^\"]|\"\")++\"|[^.\"]++)";
    private static final Pattern NAME = Pattern.compile("(?:" + PART + "\\.)?" + PART);

    /** A load by the embedding program, whose bad rows go to a path. */
    public static FileLoad of(LoadRequest request, Supplier<InputFile> file) {
        Path rejects = request.rejects();
        return new FileLoad(
                request.table(),
                file,
                request.name(),
                request.options(),
                rejects == null ? null : (files, loaded) -> files.rejects(rejects.toString(), rejects, loaded));
    }

    /** A load by a server's client, which fetches the bad rows afterwards. */
    public static FileLoad ofUpload(
            String table,
            Spool upload,
            String name,
            Map<String, String> options,
            @Nullable Spool rejects,
            boolean rejectsForSpreadsheet) {
        return new FileLoad(
                table,
                () -> upload.asInput(name),
                name,
                options,
                rejects == null ? null : (files, loaded) -> files.rejects(rejects, rejectsForSpreadsheet));
    }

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
