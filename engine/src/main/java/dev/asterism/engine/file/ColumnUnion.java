package dev.asterism.engine.file;

import dev.asterism.executor.function.TypeRules;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The columns of several files by their names, in the order in which they first appear, each with a type for all its values. */
final class ColumnUnion {
    /** One file's column. */
    private record Source(FileTable table, int place, DataType type) {}

    private final List<String> written = new ArrayList<>();
    private final List<List<Source>> sources = new ArrayList<>();

    void add(FileTable table) {
        List<String> names = table.writtenNames();
        List<FileColumn> columns = table.columns();
        ColumnMatch match = new ColumnMatch(names, List.copyOf(written));
        for (int place = 0; place < names.size(); place++) {
            int column = match.columnNamedBy(place);
            if (column == ColumnMatch.NO_COLUMN) {
                column = written.size();
                written.add(names.get(place));
                sources.add(new ArrayList<>());
            }
            sources.get(column).add(new Source(table, place, columns.get(place).type()));
        }
    }

    boolean hasUntypedColumn() {
        return sources.stream().anyMatch(ColumnUnion::isUntyped);
    }

    /** Takes from a further file only the types of columns that have none yet. */
    void takeMissingTypes(FileTable table) {
        List<FileColumn> columns = table.columns();
        ColumnMatch match = new ColumnMatch(written, table.writtenNames());
        for (int column = 0; column < written.size(); column++) {
            int place = match.columnNamedBy(column);
            if (place != ColumnMatch.NO_COLUMN && isUntyped(sources.get(column))) {
                sources.set(
                        column,
                        List.of(new Source(table, place, columns.get(place).type())));
            }
        }
    }

    private static boolean isUntyped(List<Source> column) {
        return column.stream().allMatch(source -> source.type().kind() == TypeKind.NULL);
    }

    List<String> writtenNames() {
        return List.copyOf(written);
    }

    List<FileColumn> columns(WorkContext context) {
        List<String> names = ColumnMatch.distinctNames(written);
        return IntStream.range(0, names.size())
                .mapToObj(column -> new FileColumn(names.get(column), typeOf(sources.get(column), context), true))
                .toList();
    }

    /** Those of {@link #columns} that one of the files has, in that file's order. */
    List<FileColumn> columnsOf(FileTable table, List<FileColumn> columns) {
        ColumnMatch match = new ColumnMatch(table.writtenNames(), written);
        return IntStream.range(0, table.columns().size())
                .mapToObj(place -> columns.get(match.columnNamedBy(place)))
                .toList();
    }

    /** A file that has nothing but NULLs in the column has no say. Where no type holds the others' values, text does. */
    private static DataType typeOf(List<Source> column, WorkContext context) {
        DataType first = column.get(0).type();
        if (column.stream().allMatch(source -> source.type().equals(first))) {
            return first;
        }
        return column.stream()
                .filter(source -> mayHaveValue(source, context))
                .map(Source::type)
                .reduce((left, right) ->
                        Objects.requireNonNullElse(TypeRules.commonType(left, right), DataType.VARCHAR))
                .orElse(DataType.VARCHAR);
    }

    /** A column that cannot be read fails only a query that uses it. */
    private static boolean mayHaveValue(Source source, WorkContext context) {
        try {
            return hasValue(source.table(), source.place(), context);
        } catch (AsterismException unreadable) {
            context.cancelCheck().run();
            return true;
        }
    }

    /** Reads a column as far as its first value. */
    static boolean hasValue(FileTable table, int place, WorkContext context) {
        try (FileTable.Reader rows = table.read(List.of(place), context, null)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                if (FileCasts.hasValue(batch.column(0))) {
                    return true;
                }
            }
            return false;
        }
    }
}
