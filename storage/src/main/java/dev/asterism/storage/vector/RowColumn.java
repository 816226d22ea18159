package dev.asterism.storage.vector;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves between a vector of rows, which are packed as bytes, and a vector for each of their fields. */
public final class RowColumn {
    private RowColumn() {}

    /** Every field of a row that is NULL is NULL. */
    public static List<FlatVector> fields(RowType type, FlatVector packed) {
        BytesVector rows = (BytesVector) packed;
        int[] positions = Arrays.copyOf(rows.offsets(), rows.size());
        List<FlatVector> fields = new ArrayList<>();
        for (DataType field : type.fields()) {
            ElementCodec codec = ElementCodec.of(field);
            VectorBuilder values = new VectorBuilder(field.layout(), rows.size());
            for (int row = 0; row < rows.size(); row++) {
                if (rows.isNull(row)) {
                    values.appendNull();
                } else {
                    positions[row] = codec.read(rows.data(), positions[row], rows.offsets()[row + 1], 1, values);
                }
            }
            fields.add(values.build());
        }
        return fields;
    }

    /** The fields of one row, each as a vector of one value. */
    public static List<FlatVector> fields(RowType type, FlatVector packed, int row) {
        return fields(type, packed.gather(new int[] {row}, 1));
    }

    public static FlatVector pack(RowType type, List<FlatVector> fields, int size) {
        ElementCodec[] codecs = type.fields().stream().map(ElementCodec::of).toArray(ElementCodec[]::new);
        ElementWriter writer = new ElementWriter();
        VectorBuilder out = new VectorBuilder(Layout.BYTES, size);
        for (int row = 0; row < size; row++) {
            for (int field = 0; field < codecs.length; field++) {
                writer.add(codecs[field], fields.get(field), row);
            }
            writer.finish(out);
        }
        return out.build();
    }

    static List<@Nullable Object> read(RowType type, FlatVector packed, int row) {
        List<@Nullable Object> boxed = new ArrayList<>();
        for (FlatVector field : fields(type, packed, row)) {
            boxed.add(Values.read(type.fields().get(boxed.size()), field, 0));
        }
        return Collections.unmodifiableList(boxed);
    }

    static void append(RowType type, List<? extends @Nullable Object> boxed, VectorBuilder out) {
        List<FlatVector> fields = new ArrayList<>();
        for (DataType field : type.fields()) {
            fields.add(Values.single(field, boxed.get(fields.size())));
        }
        out.append(pack(type, fields, 1), 0);
    }
}
