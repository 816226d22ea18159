package dev.asterism.storage.table;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.ColumnFootprint;
import dev.asterism.storage.extent.BoundsBuilder;
import dev.asterism.storage.extent.DistinctSketch;
import dev.asterism.storage.extent.RowSet;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.VectorBuilder;

/** A column that was added after some rows were stored: all of them have its fill value. */
record FilledColumn(RowSet rows, DataType type, FlatVector value) implements StoredColumn {
    @Override
    public Block read(int block) {
        return Blocks.of(repeated(rows.rowCount(block)));
    }

    @Override
    public FlatVector gather(int block, int[] places, int count) {
        return repeated(count);
    }

    @Override
    public void append(int block, int row, VectorBuilder values) {
        values.append(value, 0);
    }

    @Override
    public BlockBounds bounds() {
        BoundsBuilder bounds = new BoundsBuilder(value.layout());
        boolean isNull = value.isNull(0);
        FlatVector key = KeyForm.of(type).keys(value);
        for (int block = 0; block < rows.blockCount(); block++) {
            bounds.addKnown(key, isNull ? -1 : 0, 0, isNull ? rows.rowCount(block) : 0);
        }
        return bounds.build();
    }

    @Override
    public ColumnFootprint footprint() {
        return new ColumnFootprint(ColumnFootprint.Encoding.CONSTANT, 0);
    }

    @Override
    public void addTo(DistinctSketch sketch) {
        sketch.add(KeyForm.of(type).keys(value), 0);
    }

    private FlatVector repeated(int count) {
        return new ConstantVector(value, count).flatten();
    }
}
