package dev.asterism.storage.table;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.ColumnFootprint;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.snapshot.Footprint;
import dev.asterism.storage.snapshot.Segment;
import org.jspecify.annotations.Nullable;

/** A part as a scan sees it, under its table's present columns. */
record PartSegment(TableState table, Part part) implements Segment {
    @Override
    public int blockCount() {
        return part.rows().blockCount();
    }

    @Override
    public int rowCount(int block) {
        return part.rows().rowCount(block);
    }

    @Override
    public long firstRowId(int block) {
        return part.rows().rowId(block * part.rows().blockRows());
    }

    @Override
    public long @Nullable [] deleted(int block) {
        return part.deleted().block(block);
    }

    @Override
    public BlockBounds bounds(int columnId) {
        return table.column(part, columnId).bounds();
    }

    @Override
    public Footprint footprint() {
        return new Footprint(part.id(), part.isTail(), part.rows() instanceof Extent extent ? extent.fileBytes() : 0);
    }

    @Override
    public ColumnFootprint footprint(int columnId) {
        return table.column(part, columnId).footprint();
    }

    @Override
    public long textBlockBytes(int columnId) {
        return table.column(part, columnId).textBlockBytes();
    }

    @Override
    public @Nullable Block cached(int columnId, int block) {
        return table.column(part, columnId).cached(block);
    }

    @Override
    public Block read(int columnId, int block) {
        return table.column(part, columnId).read(block);
    }
}
