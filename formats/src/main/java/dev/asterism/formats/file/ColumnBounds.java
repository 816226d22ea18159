package dev.asterism.formats.file;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;

/**
 * What a file says about one column in a range of its rows.
 *
 * @param least one row, which no value is below; NULL if that is not known
 * @param greatest one row, which no value is above; NULL if that is not known
 */
public record ColumnBounds(FlatVector least, FlatVector greatest, boolean mayHaveNulls, boolean mayHaveValues) {
    public static ColumnBounds unknown(DataType type) {
        FlatVector none = Values.single(type, null);
        return new ColumnBounds(none, none, true, true);
    }
}
