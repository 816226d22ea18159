package dev.asterism.storage.table;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentWriter;
import dev.asterism.storage.extent.Reordering;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.index.Piece;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.index.RunWriter;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes a table's files: extents from its rows, and index runs from its extents. */
public final class TableFiles {
    private TableFiles() {}

    public static ExtentWriter newWriter(TableState table, Scratch scratch) {
        TableDefinition definition = table.definition();
        return new ExtentWriter(scratch, FileKind.EXTENT, table.columnIds(), table.types(table.columnIds()))
                .sortingBy(definition.sortColumnIds().stream()
                        .map(definition::position)
                        .toList());
    }

    /** New extents that hold the live rows of some parts, with the table's present columns. They keep their order unless the table has one of its own. */
    public static List<Part> rewrite(TableState table, List<Part> sources, Reordering reordering, Scratch scratch) {
        ExtentWriter writer = newWriter(table, scratch).noting(reordering);
        table.read(
                RowSelection.live(sources),
                table.columnIds(),
                scratch,
                (columns, rowIds) -> writer.append(columns, rowIds.length));
        return writer.finish().stream().map(Part::of).toList();
    }

    /** Runs for the extents among some of a table's parts. An extent that is in key order is its own piece. */
    public static List<Run> index(TableState table, List<Part> parts, List<Integer> columnIds, Scratch scratch) {
        RunWriter writer = new RunWriter(table.types(columnIds), scratch);
        List<Run> runs = new ArrayList<>();
        for (Part part : parts) {
            if (part.rows() instanceof Extent extent && part.liveCount() > 0) {
                inPlace(table, extent, columnIds, scratch)
                        .ifPresentOrElse(
                                piece -> runs.add(new Run(List.of(piece))),
                                () -> table.read(RowSelection.live(List.of(part)), columnIds, scratch, writer::add));
            }
        }
        runs.addAll(writer.finish());
        return writer.tidy(runs, table.parts()::isLive);
    }

    /** Adds some of a table's parts to each of its indexes. */
    public static TableState indexAll(TableState table, List<Part> parts, Scratch scratch) {
        TableState indexed = table;
        for (List<Integer> columnIds : table.indexes().keySet()) {
            indexed = indexed.plusRuns(columnIds, index(table, parts, columnIds, scratch));
        }
        return indexed;
    }

    /** An extent can serve as its own index only if the values that it holds are their own keys. */
    private static Optional<Piece> inPlace(TableState table, Extent extent, List<Integer> columnIds, Scratch scratch) {
        return table.types(columnIds).stream().allMatch(KeyForm::isPlain)
                ? Piece.ifInKeyOrder(extent, columnIds, scratch)
                : Optional.empty();
    }
}
