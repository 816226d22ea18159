package dev.asterism.formats.parquet;

import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.FlatVector;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** A column of a file that is being written: its place in the schema, and the form that its values take there. */
final class WrittenColumn {
    private final String name;
    private final DataType type;
    /** The type of the values, which in an array are its elements. */
    private final DataType valueType;
    /** The same as it is stored. For {@code NUMERIC}, the first row group settles it. */
    private DataType stored;

    private boolean begun;

    WrittenColumn(String name, DataType type) {
        this.name = name;
        this.type = type;
        this.valueType = ArrayType.elementOf(type);
        this.stored = valueType.kind() == TypeKind.NUMERIC ? UnsizedDecimals.USUAL : valueType;
        // A type that Parquet lacks is refused before any row is made.
        elements();
    }

    /** The path from the top of the schema to the values. */
    List<SchemaElement> elements() {
        SchemaElement value = ParquetSchema.element(name, stored);
        if (!(type instanceof ArrayType)) {
            return List.of(value);
        }
        return List.of(
                new SchemaElement(name)
                        .setRepetition_type(FieldRepetitionType.OPTIONAL)
                        .setNum_children(1)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType())),
                new SchemaElement("list")
                        .setRepetition_type(FieldRepetitionType.REPEATED)
                        .setNum_children(1),
                value.setName("element"));
    }

    /** Encodes the column's part of one row group. Any thread may, once the row group before is done. */
    ChunkEncoder.Encoded encode(List<FlatVector> vectors, CompressionCodec codec) throws IOException {
        List<ArrayColumn> arrays = type instanceof ArrayType array
                ? vectors.stream().map(vector -> ArrayColumn.of(array, vector)).toList()
                : null;
        List<FlatVector> values = arrays == null
                ? vectors
                : arrays.stream().map(ArrayColumn::elements).toList();
        if (!begun && valueType.kind() == TypeKind.NUMERIC) {
            stored = UnsizedDecimals.typeFor(values);
        }
        begun = true;
        ChunkEncoder encoder = new ChunkEncoder(elements(), stored.kind(), codec);
        for (int i = 0; i < values.size(); i++) {
            if (arrays == null) {
                encoder.add(asStored(values.get(i)));
            } else {
                encoder.add(arrays.get(i).withElements(asStored(values.get(i))));
            }
        }
        return encoder.finish();
    }

    /** JSON, enums and intervals are written as their text. */
    private FlatVector asStored(FlatVector values) {
        if (valueType.kind() == TypeKind.NUMERIC) {
            return UnsizedDecimals.convert(values, stored, name);
        }
        return (valueType.kind().isJson() || valueType.kind() == TypeKind.ENUM || valueType.kind() == TypeKind.INTERVAL)
                ? ValueFormatter.of(valueType, ZoneOffset.UTC).formatAll(values)
                : values;
    }
}
