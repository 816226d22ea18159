package dev.asterism.engine.file;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.formats.file.ColumnMatch;
import dev.asterism.formats.file.FileColumn;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.InputFile;
import dev.asterism.formats.file.RejectedRow;
import dev.asterism.formats.file.TableRead;
import dev.asterism.formats.file.TablesInTurn;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.parquet.ParquetTable;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The files of one name as one table, in any format. Its columns are those in the files, and then those that their names
 * give. A file is opened only when a scan reaches it, and is converted by itself. It holds nothing open, and threads may
 * share it. {@link FileSets} makes one.
 */
public final class FileSet {
    /** A file; or the first of several that their format reads as one table, since nothing sets them apart. */
    record Part(InputFile file, Function<WorkContext, FileTable> table) {}

    /**
     * Where the columns come from.
     *
     * @param written the names by which the first columns are found in each file
     * @param fromPath the names under which the paths give the other columns
     * @param union whether a file may lack columns, which are then NULL
     * @param assigned whether values convert as for {@code INSERT}; otherwise they may only be widened
     */
    record Sources(List<String> written, PathColumns paths, List<String> fromPath, boolean union, boolean assigned) {}

    private final FileFormat format;
    private final List<Part> parts;
    private final List<FileColumn> columns;
    private final Sources sources;
    private final long estimatedRows;
    private final List<String> guesses;

    FileSet(
            FileFormat format,
            List<Part> parts,
            List<FileColumn> columns,
            Sources sources,
            long estimatedRows,
            List<String> guesses) {
        this.format = format;
        this.parts = parts;
        this.columns = columns;
        this.sources = sources;
        this.estimatedRows = estimatedRows;
        this.guesses = guesses;
    }

    public List<FileColumn> columns() {
        return columns;
    }

    /** The same rows, with text for a column of no type. */
    FileSet forNewTable() {
        List<FileColumn> typed = columns.stream()
                .map(column -> column.type().kind() == TypeKind.NULL
                        ? new FileColumn(column.name(), DataType.VARCHAR, true)
                        : column)
                .toList();
        return new FileSet(format, parts, typed, sources, estimatedRows, guesses);
    }

    long estimatedRows() {
        return estimatedRows;
    }

    List<String> guesses() {
        return guesses;
    }

    /**
     * The rows, in the order of the files.
     *
     * @param filter a condition on the wanted columns. Files and row groups in which it is never true may be left out
     */
    FileTable.Reader read(
            List<Integer> wanted,
            @Nullable Expression filter,
            EvaluationContext evaluation,
            WorkContext context,
            @Nullable Consumer<RejectedRow> rejects) {
        Map<PathColumns.Text, Expression> converted = new HashMap<>();
        Iterator<TableRead> reads = parts.stream()
                .map(part -> plan(part, wanted, filter, evaluation, context, converted))
                .flatMap(Optional::stream)
                .iterator();
        return format == FileFormat.PARQUET
                ? ParquetTable.read(reads, context, rejects)
                : new TablesInTurn(reads, context, rejects);
    }

    /** Empty if the file's name shows that no row passes. */
    private Optional<TableRead> plan(
            Part part,
            List<Integer> wanted,
            @Nullable Expression filter,
            EvaluationContext evaluation,
            WorkContext context,
            Map<PathColumns.Text, Expression> converted) {
        context.cancelCheck().run();
        int inFiles = sources.written().size();
        List<Expression> values = new ArrayList<>();
        for (int place : wanted) {
            FileColumn column = columns.get(place);
            values.add(
                    place < inFiles
                            ? new Expression.Column(values.size(), column.type())
                            : sources.paths()
                                    .valueOf(
                                            part.file(),
                                            sources.fromPath().get(place - inFiles),
                                            column,
                                            evaluation,
                                            converted));
        }
        if (filter != null && BoundsFilter.neverPasses(over(values, filter), evaluation)) {
            return Optional.empty();
        }
        FileTable table = part.table().apply(context.unreported());
        List<FileColumn> own = table.columns();
        ColumnMatch match = match(part, table);
        List<Integer> read = new ArrayList<>();
        FileCasts casts = new FileCasts(part.file().name(), evaluation);
        boolean comparable = true;
        for (int channel = 0; channel < wanted.size(); channel++) {
            int place = wanted.get(channel);
            FileColumn column = columns.get(place);
            int field = place < inFiles ? match.columnNamedBy(place) : ColumnMatch.NO_COLUMN;
            if (field != ColumnMatch.NO_COLUMN) {
                Expression.Column stored =
                        new Expression.Column(read.size(), own.get(field).type());
                read.add(field);
                if (!converts(stored.type(), column.type())) {
                    refuse(stored, column, casts);
                    comparable = false;
                    continue;
                }
                values.set(
                        channel,
                        stored.type().equals(column.type())
                                ? stored
                                : new Expression.Cast(stored, column.type(), true));
            } else if (place < inFiles) {
                values.set(channel, new Expression.Literal(null, column.type()));
            }
            casts.add(column.name(), values.get(channel));
        }
        return Optional.of(new TableRead(
                table,
                read,
                filter != null && comparable ? BoundsFilter.of(over(values, filter), evaluation) : null,
                casts));
    }

    private static Expression over(List<Expression> values, Expression filter) {
        return Expressions.replaceColumns(filter, column -> values.get(column.channel()));
    }

    /** Finds this set's columns among a file's. */
    private ColumnMatch match(Part part, FileTable table) {
        ColumnMatch match = new ColumnMatch(sources.written(), table.writtenNames());
        if (!sources.union()
                && !(match.namesEveryColumn()
                        && match.knownCount() == sources.written().size())) {
            throw new AsterismException(
                    SqlState.BAD_FILE_FORMAT,
                    "%s has other columns than %s; give UNION_BY_NAME, or read them separately"
                            .formatted(part.file().name(), parts.get(0).file().name()));
        }
        return match;
    }

    private boolean converts(DataType from, DataType to) {
        return (sources.assigned() || sources.union())
                ? TypeRules.canCast(from, to)
                : to.equals(TypeRules.commonType(to, from));
    }

    private void refuse(Expression.Column stored, FileColumn column, FileCasts casts) {
        if (sources.assigned() || sources.union()) {
            casts.addRefused(
                    column,
                    stored.channel(),
                    SqlState.CANNOT_CAST,
                    "cannot cast %s to %s".formatted(stored.type(), column.type()));
        } else {
            casts.addRefused(
                    column,
                    stored.channel(),
                    SqlState.BAD_FILE_FORMAT,
                    "it is %s here, and %s in an earlier file; give UNION_BY_NAME for a type that holds both"
                            .formatted(stored.type(), column.type()));
        }
    }
}
