package dev.asterism.formats.parquet;

import dev.asterism.formats.file.BufferShare;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.formats.parquet.NestedField.Shape;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts the values of a nested column together. Every leaf has an entry for each of its values, and one for each NULL or empty
 * list above it. An entry's definition level says how far down its path exists, and its repetition level in which list it is
 * a further item.
 */
final class NestedCursor implements FieldCursor {
    private static final int ENTRIES_AT_ONCE = 1024;
    private static final int USUAL_ITEMS = 8;
    private static final int LEAF_BYTES = 64 << 10;
    /** What an entry is taken to need in a value that is being built, besides its text. */
    private static final int ENTRY_BYTES = 32;

    private static final int RESERVATION_STEP = 256 << 10;

    private final NestedField field;
    private final List<Leaf> leaves = new ArrayList<>();
    private final BufferShare memory;
    private final WorkContext context;
    private final JsonBuilder json = JsonBuilder.json();
    private long rowsLeft;
    private long builtBytes;
    private long reserved;
    private FlatVector ready = LongVector.of();
    private int taken;

    NestedCursor(NestedField field, List<ColumnCursor> cursors, long rows, BufferShare memory, WorkContext context) {
        this.field = field;
        this.rowsLeft = rows;
        this.memory = memory;
        this.context = context;
        memory.change((long) LEAF_BYTES * cursors.size());
        for (ColumnCursor cursor : cursors) {
            leaves.add(new Leaf(cursor, field.leaves().get(leaves.size()).type()));
        }
    }

    /** The size of a row is known only once it is built, so rows are built ahead. */
    @Override
    public int available(long bytes) throws IOException {
        if (taken == ready.size()) {
            builtBytes = 0;
            VectorBuilder rows =
                    new VectorBuilder(field.type().layout(), (int) Math.min(rowsLeft, context.batchRows()));
            for (; rowsLeft > 0 && rows.size() < context.batchRows() && builtBytes < bytes; rowsLeft--) {
                appendRow(rows);
            }
            for (Leaf leaf : leaves) {
                Metadata.require(rowsLeft > 0 || !leaf.hasEntry(), "the pages have more rows than their row group");
            }
            ready = rows.build();
            taken = 0;
        }
        return ready.size() - taken;
    }

    @Override
    public Vector read(int rows) {
        taken += rows;
        return rows == ready.size() ? ready : ready.gather(Rows.range(taken - rows, rows), rows);
    }

    private void appendRow(VectorBuilder rows) throws IOException {
        for (Leaf leaf : leaves) {
            Metadata.require(
                    leaf.hasEntry() && leaf.repetition() == 0, "the parts of a nested value do not fit together");
        }
        Shape shape = field.shape();
        if (skipIfBelow(shape, shape.defined())) {
            rows.appendNull();
        } else if (field.type() instanceof ArrayType array) {
            VectorBuilder items = new VectorBuilder(array.element().layout(), USUAL_ITEMS);
            for (boolean more = hasItems(shape); more; more = hasNextItem(shape)) {
                leaves.get(0).appendTo(items);
            }
            ArrayColumn.append(array, items.build(), rows);
        } else {
            write(shape);
            Values.append(field.type(), json.build(), rows);
        }
    }

    private void write(Shape shape) throws IOException {
        if (skipIfBelow(shape, shape.defined())) {
            json.nullValue();
            return;
        }
        List<Shape> children = shape.children();
        switch (shape.kind()) {
            case VALUE -> leaves.get(shape.firstLeaf()).writeValue();
            case STRUCTURE -> {
                json.startObject();
                for (Shape child : children) {
                    json.key(child.name());
                    builtBytes += child.name().length();
                    write(child);
                }
                json.end();
            }
            case LIST -> {
                json.startArray();
                for (boolean more = hasItems(shape); more; more = hasNextItem(shape)) {
                    write(children.get(0));
                }
                json.end();
            }
            case MAP -> {
                json.startObject();
                for (boolean more = hasItems(shape); more; more = hasNextItem(shape)) {
                    leaves.get(shape.firstLeaf()).writeKey();
                    if (children.size() > 1) {
                        write(children.get(1));
                    } else {
                        json.nullValue();
                    }
                }
                json.end();
            }
        }
    }

    private boolean hasItems(Shape list) throws IOException {
        return !skipIfBelow(list, list.defined() + 1);
    }

    private boolean hasNextItem(Shape list) throws IOException {
        Leaf first = leaves.get(list.firstLeaf());
        return first.hasEntry() && first.repetition() == list.repetition();
    }

    /** If the next entry is defined less far than a level, passes over it in all the leaves of the shape. */
    private boolean skipIfBelow(Shape shape, int level) throws IOException {
        if (leaves.get(shape.firstLeaf()).definition() >= level) {
            return false;
        }
        for (Leaf leaf : leaves.subList(shape.firstLeaf(), shape.endLeaf())) {
            leaf.take();
        }
        return true;
    }

    /** The entries of one stored column. */
    private final class Leaf {
        private final ColumnCursor cursor;
        private final DataType type;
        private final ValueFormatter text;
        private ColumnCursor.Entries entries = new ColumnCursor.Entries(LongVector.of(), new int[0], new int[0]);
        private int next;

        Leaf(ColumnCursor cursor, DataType type) {
            this.cursor = cursor;
            this.type = type;
            this.text = ValueFormatter.of(type, context.timeZone());
        }

        boolean hasEntry() throws IOException {
            if (next == entries.values().size() && !cursor.isDone()) {
                context.cancelCheck().run();
                entries = cursor.readEntries(Math.min(ENTRIES_AT_ONCE, cursor.available(LEAF_BYTES)));
                next = 0;
            }
            return next < entries.values().size();
        }

        int definition() throws IOException {
            Metadata.require(hasEntry(), "a nested value is cut short");
            return entries.definitions()[next];
        }

        int repetition() {
            return entries.repetitions()[next];
        }

        /** Passes the next entry, and returns its row among the values. */
        int take() throws IOException {
            Metadata.require(hasEntry(), "a nested value is cut short");
            builtBytes += ENTRY_BYTES + (entries.values() instanceof BytesVector bytes ? 3L * bytes.length(next) : 0);
            if (builtBytes > reserved) {
                memory.change(builtBytes + RESERVATION_STEP - reserved);
                reserved = builtBytes + RESERVATION_STEP;
            }
            return next++;
        }

        void appendTo(VectorBuilder items) throws IOException {
            int row = take();
            if (entries.values().isNull(row)) {
                items.appendNull();
            } else {
                items.append(entries.values(), row);
            }
        }

        void writeKey() throws IOException {
            int row = take();
            Metadata.require(!entries.values().isNull(row), "a key of a map is NULL");
            json.key(text.format(entries.values(), row));
        }

        void writeValue() throws IOException {
            int row = take();
            Object value = Values.read(type, entries.values(), row);
            if (value == null) {
                json.nullValue();
            } else if (value instanceof Boolean truth) {
                json.bool(truth);
            } else if (value instanceof Json document) {
                json.value(document);
            } else if (value instanceof Number && !(value instanceof Double number && !Double.isFinite(number))) {
                json.number(text.format(value));
            } else {
                json.string(text.format(value));
            }
        }
    }
}
