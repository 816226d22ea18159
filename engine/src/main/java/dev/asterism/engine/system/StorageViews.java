package dev.asterism.engine.system;

import dev.asterism.engine.access.UserRole;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.ColumnFootprint;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.commit.NamedSnapshots;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of how tables are stored. They read the directories of extents, and no blocks. */
final class StorageViews {
    private record Table(TableDefinition definition, List<Piece> pieces) {
        long sum(ToLongFunction<Piece> measure) {
            return pieces.stream().mapToLong(measure).sum();
        }
    }

    /** An extent or a tail. */
    private record Piece(TableDefinition table, Segment segment) {
        IntStream blocks() {
            return IntStream.range(0, segment.blockCount());
        }

        long deletedRows() {
            return blocks().mapToLong(block -> Bitmaps.count(segment.deleted(block)))
                    .sum();
        }

        long liveRows() {
            return blocks().mapToLong(segment::rowCount).sum() - deletedRows();
        }

        boolean isTail() {
            return segment.footprint().isTail();
        }

        long bytes() {
            return segment.footprint().fileBytes();
        }
    }

    private record Column(Piece piece, ColumnDefinition definition) {
        BlockBounds bounds() {
            return piece.segment().bounds(definition.id());
        }

        ColumnFootprint footprint() {
            return piece.segment().footprint(definition.id());
        }

        /** The least or, for a sign of 1, the greatest of the blocks' bounds; null if one of them is unknown. */
        @Nullable
        String extreme(FlatVector values, int sign) {
            BlockBounds bounds = bounds();
            int best = -1;
            for (int block = 0; block < piece.segment().blockCount(); block++) {
                if (bounds.nullCount(block) == piece.segment().rowCount(block)) {
                    continue;
                }
                if (values.isNull(block)) {
                    return null;
                }
                if (best < 0 || Integer.signum(values.compare(block, values, best)) == sign) {
                    best = block;
                }
            }
            DataType type = definition.type();
            Object bound = best < 0 ? null : KeyForm.of(type).valueOfBound(type, values, best);
            return bound == null
                    ? null
                    : ValueFormatter.of(type, ZoneOffset.UTC).format(bound);
        }
    }

    private StorageViews() {}

    static List<SystemView<?>> all() {
        return List.of(tableSizes(), extents(), extentColumns(), snapshots());
    }

    private static SystemView<NamedSnapshots.Summary> snapshots() {
        return SystemView.seenFrom(
                        "snapshots", UserRole.READ_ONLY, viewpoint -> viewpoint.namedSnapshots().get().stream())
                .text("snapshot_name", NamedSnapshots.Summary::name)
                .add("created", DataType.TIMESTAMP_TZ, NamedSnapshots.Summary::created)
                .add("bytes", DataType.BIGINT, NamedSnapshots.Summary::bytes);
    }

    private static SystemView<Table> tableSizes() {
        return SystemView.seenFrom("table_sizes", UserRole.NONE, StorageViews::tables)
                .fullName(
                        "table",
                        table -> table.definition().schema(),
                        table -> table.definition().name())
                .add("row_count", DataType.BIGINT, table -> table.sum(Piece::liveRows))
                .add("deleted_rows", DataType.BIGINT, table -> table.sum(Piece::deletedRows))
                .add("tail_rows", DataType.BIGINT, table -> table.sum(piece -> piece.isTail() ? piece.liveRows() : 0))
                .add("extent_count", DataType.BIGINT, table -> table.sum(piece -> piece.isTail() ? 0 : 1))
                .add("bytes", DataType.BIGINT, table -> table.sum(Piece::bytes));
    }

    private static SystemView<Piece> extents() {
        return SystemView.seenFrom("extents", UserRole.NONE, StorageViews::pieces)
                .fullName(
                        "table",
                        piece -> piece.table().schema(),
                        piece -> piece.table().name())
                .add(
                        "extent_id",
                        DataType.BIGINT,
                        piece -> piece.segment().footprint().id())
                .add("is_tail", DataType.BOOLEAN, Piece::isTail)
                .add("row_count", DataType.BIGINT, Piece::liveRows)
                .add("deleted_rows", DataType.BIGINT, Piece::deletedRows)
                .integer("block_count", piece -> piece.segment().blockCount())
                .add("bytes", DataType.BIGINT, Piece::bytes);
    }

    private static SystemView<Column> extentColumns() {
        return SystemView.seenFrom(
                        "extent_columns",
                        UserRole.NONE,
                        viewpoint -> pieces(viewpoint).flatMap(StorageViews::columnsOf))
                .fullName(
                        "table",
                        column -> column.piece().table().schema(),
                        column -> column.piece().table().name())
                .add(
                        "extent_id",
                        DataType.BIGINT,
                        column -> column.piece().segment().footprint().id())
                .text("column_name", column -> column.definition().name())
                .text("encoding", column -> column.footprint().encoding().name().toLowerCase(Locale.ROOT))
                .text("lower_bound", column -> column.extreme(column.bounds().minimums(), -1))
                .text("upper_bound", column -> column.extreme(column.bounds().maximums(), 1))
                .add(
                        "null_count",
                        DataType.BIGINT,
                        column -> column.piece()
                                .blocks()
                                .mapToLong(column.bounds()::nullCount)
                                .sum())
                .add("bytes", DataType.BIGINT, column -> column.footprint().fileBytes());
    }

    /** Counts and bounds are of all rows and columns, so a role must be allowed to read those. */
    private static Stream<Table> tables(Viewpoint viewpoint) {
        return viewpoint.catalog().tables().stream()
                .filter(table -> viewpoint.rights().seesWhole(table.securable()))
                .map(table -> new Table(
                        table,
                        viewpoint.snapshot().data(table.id()).segments().stream()
                                .map(segment -> new Piece(table, segment))
                                .toList()));
    }

    private static Stream<Piece> pieces(Viewpoint viewpoint) {
        return tables(viewpoint).flatMap(table -> table.pieces().stream());
    }

    private static Stream<Column> columnsOf(Piece piece) {
        return piece.table().columns().stream().map(column -> new Column(piece, column));
    }
}
