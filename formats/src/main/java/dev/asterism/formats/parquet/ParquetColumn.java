package dev.asterism.formats.parquet;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A stored column: a leaf of a file's schema.
 *
 * @param chunk its place among the column chunks of a row group
 * @param width the bytes of a value; 0 for booleans and for values of varying length
 * @param scale that of the stored values if the type is {@code NUMERIC}, which has none
 * @param calendar null unless its dates or timestamps are in the old calendar
 */
record ParquetColumn(
        String name,
        int chunk,
        Type physical,
        int width,
        Levels levels,
        DataType type,
        Form form,
        int scale,
        @Nullable LegacyCalendar calendar)
        implements ParquetField {
    /** What the stored values need, beyond what the two types tell. */
    enum Form {
        PLAIN,
        UNSIGNED,
        MILLISECONDS,
        NANOSECONDS
    }

    /**
     * The greatest levels at some element of a schema.
     *
     * @param definition how many elements down to this one are optional or repeated
     * @param repetition how many of them are repeated
     */
    record Levels(int definition, int repetition) {
        static final Levels TOP = new Levels(0, 0);

        Levels at(SchemaElement child) {
            return new Levels(
                    definition + (child.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1),
                    repetition + (child.repetition_type == FieldRepetitionType.REPEATED ? 1 : 0));
        }
    }

    @Override
    public List<ParquetColumn> leaves() {
        return List.of(this);
    }
}
