package dev.asterism.formats.file;

import dev.asterism.storage.vector.BatchReader;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Files whose columns are known. It holds nothing open, and threads may share it. */
public interface FileTable {
    List<FileColumn> columns();

    /** The columns' names before they were made to differ in more than their case. Files are matched by these. */
    default List<String> writtenNames() {
        return columns().stream().map(FileColumn::name).toList();
    }

    long estimatedRows();

    /** What was guessed before any row was read, in lines for a person. */
    default List<String> guesses() {
        return List.of();
    }

    /**
     * The rows, in the order of the files.
     *
     * @param wanted the places among {@link #columns} of each batch's columns; no other is decoded
     * @param rejects takes bad rows, in order; with none, the first bad row is an error
     */
    Reader read(List<Integer> wanted, WorkContext context, @Nullable Consumer<RejectedRow> rejects);

    /** One pass over the rows. */
    interface Reader extends BatchReader {
        /** What was detected, assumed and left out so far, in lines for a person. */
        List<String> notices();

        /** The file and the line of a row of the last batch, for a message; empty for a format without lines. */
        default Optional<String> place(int row) {
            return Optional.empty();
        }
    }
}
