package dev.asterism.storage.journal;

import com.google.protobuf.ByteString;
import dev.asterism.storage.codec.VectorCodec;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.index.Piece;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.PartList;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowMaskCodec;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Writes the parts of a table's edit, and applies edits. A commit applies the very message that it logs, so what
 * recovery rebuilds cannot differ from what was published.
 */
public final class TableEdits {
    private final ExtentSpace space;
    private final BiFunction<FileKind, Stored.ExtentFile, Extent> opener;
    private final Map<Long, Extent> files = new HashMap<>();

    /** Edits may name the given files, which are open already, and any durable file. */
    public TableEdits(ExtentSpace space, Collection<Extent> openFiles) {
        this(space, (kind, stored) -> new Extent(space, kind, stored));
        openFiles.forEach(file -> files.put(file.id(), file));
    }

    /** Edits may name any file, which is then asked of the opener. */
    public TableEdits(ExtentSpace space, BiFunction<FileKind, Stored.ExtentFile, Extent> opener) {
        this.space = space;
        this.opener = opener;
    }

    /** Every file that an edit has named. */
    Collection<Extent> files() {
        return files.values();
    }

    /** Adds a whole part. A tail always brings its delete markers. */
    public static void addPart(Stored.TableEdit.Builder edit, Part part, boolean withExtentMarkers) {
        if (part.rows() instanceof TailRows rows) {
            addTailRows(edit, rows.id(), rows.columnIds(), rows.vectors());
        } else {
            addExtent(edit, (Extent) part.rows());
        }
        if (withExtentMarkers || part.isTail()) {
            addDeletion(edit, part.id(), part.deleted());
        }
    }

    public static void addExtent(Stored.TableEdit.Builder edit, Extent extent) {
        edit.addAdditionsBuilder().setExtent(extent.stored());
    }

    public static void addTailRows(
            Stored.TableEdit.Builder edit, long tailId, List<Integer> columnIds, List<FlatVector> columns) {
        Stored.TailRows.Builder rows = Stored.TailRows.newBuilder()
                .setTailId(tailId)
                .addAllColumnIds(columnIds)
                .setRows(columns.get(0).size());
        columns.forEach(column -> rows.addColumns(ByteString.copyFrom(VectorCodec.encode(column))));
        edit.addAdditions(Stored.Addition.newBuilder().setRows(rows));
    }

    public static void addDeletion(Stored.TableEdit.Builder edit, long partId, RowMask rows) {
        if (!rows.isEmpty()) {
            edit.addDeletionsBuilder().setSegmentId(partId).setRows(RowMaskCodec.encode(rows));
        }
    }

    public static void addRuns(
            Stored.TableEdit.Builder edit, List<Integer> columnIds, List<Run> runs, boolean replaces) {
        Stored.IndexEdit.Builder index =
                edit.addIndexesBuilder().addAllColumnIds(columnIds).setReplaces(replaces);
        for (Run run : runs) {
            Stored.Run.Builder stored = index.addRunsBuilder();
            for (Piece piece : run.pieces()) {
                if (piece.isInPlace()) {
                    stored.addPiecesBuilder().setExtentId(piece.file().id());
                } else {
                    stored.addPiecesBuilder().setIndexFile(piece.file().stored());
                }
            }
        }
    }

    /** Applies the tables' edits to a state that has the edit's catalog already. */
    public DatabaseState apply(DatabaseState before, Stored.Edit edit) {
        DatabaseState state = before;
        for (Stored.TableEdit table : edit.getTablesList()) {
            state = state.with(apply(state.table(table.getTableId()), table));
        }
        return state;
    }

    private TableState apply(TableState before, Stored.TableEdit edit) {
        TableState table = edit.getCleared() ? before.cleared() : before;
        List<Part> extents = new ArrayList<>();
        for (Stored.Addition addition : edit.getAdditionsList()) {
            if (addition.hasExtent()) {
                extents.add(Part.of(file(FileKind.EXTENT, addition.getExtent())));
            } else {
                table = append(table.withParts(table.parts().plus(extents)), addition.getRows());
                extents.clear();
            }
        }
        PartList parts = table.parts().plus(extents);
        Map<Long, RowMask> deleted = new HashMap<>();
        for (Stored.Deletion deletion : edit.getDeletionsList()) {
            long id = deletion.getSegmentId();
            deleted.put(
                    id,
                    RowMaskCodec.decode(deletion.getRows(), parts.get(id).rows().blockRows()));
        }
        table = table.withParts(parts).withDeleted(deleted);
        for (Stored.IndexEdit index : edit.getIndexesList()) {
            List<Integer> columnIds = List.copyOf(index.getColumnIdsList());
            List<Run> runs = index.getRunsList().stream()
                    .map(run -> decode(run, columnIds, parts))
                    .toList();
            table = index.getReplaces() ? table.withRuns(columnIds, runs) : table.plusRuns(columnIds, runs);
        }
        return edit.getCleared() || edit.getAdditionsCount() > 0 || !deleted.isEmpty() ? table.written() : table;
    }

    private TableState append(TableState table, Stored.TailRows rows) {
        List<FlatVector> columns = new ArrayList<>(rows.getColumnsCount());
        rows.getColumnsList().forEach(column -> columns.add(VectorCodec.decode(column.toByteArray())));
        return table.withTailRows(
                rows.getTailId(),
                true,
                rows.getColumnIdsList(),
                List.of(new Slice(columns, 0, rows.getRows())),
                space.blockRows());
    }

    private Run decode(Stored.Run run, List<Integer> columnIds, PartList parts) {
        return new Run(run.getPiecesList().stream()
                .map(piece -> piece.hasIndexFile()
                        ? Piece.ofIndexFile(file(FileKind.INDEX, piece.getIndexFile()), columnIds.size())
                        : Piece.inPlace((Extent) parts.get(piece.getExtentId()).rows(), columnIds))
                .toList());
    }

    private Extent file(FileKind kind, Stored.ExtentFile stored) {
        return files.computeIfAbsent(stored.getId(), id -> opener.apply(kind, stored));
    }
}
