package dev.asterism.formats.parquet;

import dev.asterism.storage.type.DataType;
import java.util.List;

/** A column at the top of a file's schema. */
sealed interface ParquetField permits ParquetColumn, NestedField, ParquetField.Unreadable {
    String name();

    /** The SQL type of its values. */
    DataType type();

    /** The stored columns that hold its values. */
    List<ParquetColumn> leaves();

    /** A column that fails only a statement that uses it. */
    record Unreadable(String name, String kind) implements ParquetField {
        @Override
        public DataType type() {
            return DataType.VARCHAR;
        }

        @Override
        public List<ParquetColumn> leaves() {
            return List.of();
        }
    }
}
