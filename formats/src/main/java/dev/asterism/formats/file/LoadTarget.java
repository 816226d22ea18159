package dev.asterism.formats.file;

import java.util.List;

/**
 * The columns of a table that files are to fill.
 *
 * @param listed whether the user listed them, which then says what a file must hold
 */
public record LoadTarget(List<FileColumn> columns, boolean listed) {
    public List<String> names() {
        return columns.stream().map(FileColumn::name).toList();
    }
}
