package dev.asterism.formats.parquet;

import dev.asterism.storage.type.DataType;
import org.apache.parquet.format.Type;

/**
 * A flat column of a file.
 *
 * @param chunk its place among the column chunks of a row group
 * @param width the bytes of a value; 0 for booleans and for values of varying length
 * @param type the SQL type of its values
 */
record ParquetColumn(String name, int chunk, Type physical, int width, boolean optional, DataType type, Form form) {
    /** What the stored values need, beyond what the two types tell. */
    enum Form {
        PLAIN,
        UNSIGNED,
        MILLISECONDS,
        NANOSECONDS,
        /** Binary with nothing to say whether it is text. */
        UNMARKED
    }

    ParquetColumn asText() {
        return form == Form.UNMARKED
                ? new ParquetColumn(name, chunk, physical, width, optional, DataType.VARCHAR, form)
                : this;
    }
}
