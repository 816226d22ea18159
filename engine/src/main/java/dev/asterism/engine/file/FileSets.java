package dev.asterism.engine.file;

import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.LoadTarget;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the columns that some files have together, for a query or for a table. */
final class FileSets {
    private static final String UNION_BY_NAME = "UNION_BY_NAME";

    private final FileFormat format;
    private final List<InputFile> files;
    private final FileOptions options;
    private final PathColumns paths;
    private final boolean union;
    /** Such a file states its columns and their types. Those of other formats are inferred from all the files' rows. */
    private final boolean typed;

    FileSets(FileFormat format, List<InputFile> found, FileOptions given) {
        this.format = format;
        this.typed = format == FileFormat.PARQUET;
        List<InputFile> filled =
                typed ? found : found.stream().filter(file -> file.size() > 0).toList();
        this.files = filled.isEmpty() ? found : filled;
        this.options =
                given.without(UNION_BY_NAME).without(PathColumns.FILENAME).without(PathColumns.HIVE_PARTITIONING);
        this.paths = new PathColumns(files, given);
        this.union = given.flag(UNION_BY_NAME).orElse(false);
    }

    /** The files with the columns that they suggest. */
    FileSet inferred(WorkContext context) {
        List<FileTable> tables = union
                ? files.stream().map(file -> own(file, context)).toList()
                : List.of(typed ? own(files.get(0), context) : format.inferred(files, options, context));
        ColumnUnion found = new ColumnUnion();
        tables.forEach(found::add);
        for (int next = 1; typed && !union && next < files.size() && found.hasUntypedColumn(); next++) {
            found.takeMissingTypes(own(files.get(next), context));
        }
        List<FileColumn> inFiles = found.columns(context.unreported());
        List<String> fromPath =
                paths.names().stream().filter(name -> isNew(name, inFiles)).toList();
        List<FileSet.Part> parts = new ArrayList<>();
        if (typed) {
            FileTable first = tables.get(0);
            parts.add(new FileSet.Part(files.get(0), later -> first));
            files.stream().skip(1).forEach(file -> parts.add(new FileSet.Part(file, later -> own(file, later))));
        } else if (union) {
            for (int i = 0; i < files.size(); i++) {
                parts.add(part(files.get(i), new LoadTarget(found.columnsOf(tables.get(i), inFiles), true)));
            }
        } else if (fromPath.isEmpty() || files.size() == 1) {
            parts.add(new FileSet.Part(files.get(0), later -> tables.get(0)));
        } else {
            files.forEach(file -> parts.add(part(file, new LoadTarget(inFiles, true))));
        }
        long rows = tables.stream().mapToLong(FileTable::estimatedRows).sum();
        return new FileSet(
                format,
                parts,
                Stream.concat(
                                inFiles.stream(),
                                fromPath.stream().map(name -> new FileColumn(name, paths.typeOf(name), true)))
                        .toList(),
                sources(typed ? found.writtenNames() : names(inFiles), fromPath, false),
                typed && !union ? rows * files.size() : rows,
                tables.stream()
                        .flatMap(table -> table.guesses().stream())
                        .distinct()
                        .toList());
    }

    /** A file's own column counts before a folder of that name. */
    private boolean isNew(String name, List<FileColumn> inFiles) {
        boolean taken =
                inFiles.stream().anyMatch(column -> Catalog.fold(column.name()).equals(Catalog.fold(name)));
        if (taken && paths.isFileName(name)) {
            throw FileOptions.invalid(
                    "the files have a column %s; choose another with FILENAME 'name'".formatted(name));
        }
        return !taken;
    }

    /** The files as rows for a table. The columns are those of the target that the files or their names have. */
    FileSet into(LoadTarget target, WorkContext context) {
        List<String> notices = new ArrayList<>();
        Map<FileColumn, String> fromPath = fromPath(target, notices, context);
        LoadTarget rest = only(target, column -> !fromPath.containsKey(column));
        List<FileSet.Part> parts = new ArrayList<>();
        Set<String> supplied = new HashSet<>();
        if (union) {
            for (InputFile file : files) {
                LoadTarget own = namedIn(file, rest, context);
                supplied.addAll(own.names());
                parts.add(part(file, own));
            }
            if (target.listed() && !supplied.containsAll(rest.names())) {
                throw new AsterismException(
                        SqlState.BAD_FILE_FORMAT,
                        "no file has the column "
                                + only(rest, column -> !supplied.contains(column.name()))
                                        .names()
                                        .get(0));
            }
        } else {
            FileTable first = format.into(rest, typed ? files.subList(0, 1) : files, options, context);
            supplied.addAll(names(first.columns()));
            if (!typed && !fromPath.isEmpty() && files.size() > 1) {
                files.forEach(file -> parts.add(part(file, new LoadTarget(first.columns(), true))));
            } else {
                parts.add(new FileSet.Part(files.get(0), later -> first));
                files.stream().skip(typed ? 1 : files.size()).forEach(file -> parts.add(part(file, rest)));
            }
        }
        List<FileColumn> inFiles =
                only(rest, column -> supplied.contains(column.name())).columns();
        return new FileSet(
                format,
                parts,
                Stream.concat(inFiles.stream(), fromPath.keySet().stream()).toList(),
                sources(names(inFiles), List.copyOf(fromPath.values()), true),
                0,
                notices);
    }

    /** The target's columns that a file has by name. */
    private LoadTarget namedIn(InputFile file, LoadTarget target, WorkContext context) {
        ColumnMatch match = new ColumnMatch(
                target.names(), names(own(file, context.unreported()).columns()));
        if (match.knownCount() == 0) {
            throw new AsterismException(SqlState.BAD_FILE_FORMAT, file.name() + " names none of the table's columns");
        }
        return only(target, column -> match.columnNamedBy(target.columns().indexOf(column)) != ColumnMatch.NO_COLUMN);
    }

    /** The target's columns that the files' names fill, with the name that each has there. */
    private Map<FileColumn, String> fromPath(LoadTarget target, List<String> notices, WorkContext context) {
        Map<FileColumn, String> named = new LinkedHashMap<>();
        List<String> names = paths.names();
        ColumnMatch match = new ColumnMatch(names, target.names());
        for (int i = 0; i < names.size(); i++) {
            if (match.columnNamedBy(i) != ColumnMatch.NO_COLUMN) {
                named.put(target.columns().get(match.columnNamedBy(i)), names.get(i));
            } else if (paths.isFileName(names.get(i))) {
                throw FileOptions.invalid("FILENAME needs a column %s to fill".formatted(names.get(i)));
            } else {
                notices.add("the folders' %s was left out, since no column has that name"
                        .formatted(ValueParser.quote(names.get(i))));
            }
        }
        // A file's own column counts before a folder of that name. It may have all such columns, or only some.
        Map<FileColumn, String> all = Map.copyOf(named);
        LoadTarget withAll = only(target, column -> !paths.isFileName(all.get(column)));
        for (FileColumn column : all.keySet()) {
            LoadTarget withOne = only(target, other -> other.equals(column) || !all.containsKey(other));
            if (!paths.isFileName(all.get(column))
                    && Stream.of(withAll, withOne)
                            .distinct()
                            .anyMatch(tried -> firstFileFills(tried, column, context))) {
                named.remove(column);
            }
        }
        return named;
    }

    /** Where a file has no header, only reading tells whether it has a column. */
    private boolean firstFileFills(LoadTarget target, FileColumn column, WorkContext context) {
        try {
            FileTable table = format.into(target, files.subList(0, 1), options, context.unreported());
            int place = names(table.columns()).indexOf(column.name());
            return place >= 0 && (typed || ColumnUnion.hasValue(table, place, context.unreported()));
        } catch (AsterismException failure) {
            if (failure.state() != SqlState.BAD_FILE_FORMAT && failure.state() != SqlState.NOT_NULL_VIOLATION) {
                throw failure;
            }
            return false;
        }
    }

    private FileSet.Sources sources(List<String> written, List<String> fromPath, boolean assigned) {
        if (!union) {
            fromPath.forEach(name -> paths.requireForAll(name, files));
        }
        return new FileSet.Sources(written, paths, fromPath, union, assigned);
    }

    private FileTable own(InputFile file, WorkContext context) {
        context.cancelCheck().run();
        return format.inferred(List.of(file), options, context);
    }

    private FileSet.Part part(InputFile file, LoadTarget target) {
        return new FileSet.Part(file, context -> format.into(target, List.of(file), options, context));
    }

    private static LoadTarget only(LoadTarget target, Predicate<FileColumn> kept) {
        return new LoadTarget(target.columns().stream().filter(kept).toList(), target.listed());
    }

    private static List<String> names(List<FileColumn> columns) {
        return columns.stream().map(FileColumn::name).toList();
    }
}
