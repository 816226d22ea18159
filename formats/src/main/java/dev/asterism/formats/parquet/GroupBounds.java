package dev.asterism.formats.parquet;

import dev.asterism.formats.file.ColumnBounds;
import dev.asterism.formats.file.InputFile;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads the statistics of row groups. One that the format leaves open to doubt is not used. */
final class GroupBounds {
    private GroupBounds() {}

    static List<Footer.Group> passing(
            ParquetFile file, List<ParquetField> fields, Predicate<IntFunction<ColumnBounds>> test) {
        List<Footer.Group> passing = new ArrayList<>();
        try (InputFile.Reading channel = ParquetFile.channel(file.file())) {
            for (Footer.Group place : file.groups()) {
                RowGroup group = place.read(channel);
                if (test.test(column -> of(fields.get(column), group, file))) {
                    passing.add(place);
                }
            }
        } catch (IOException failure) {
            throw file.file().damaged(ParquetFile.problem(failure), failure);
        }
        return passing;
    }

    private static ColumnBounds of(ParquetField field, RowGroup group, ParquetFile file) {
        ColumnBounds unknown = ColumnBounds.unknown(field.type());
        if (!(field instanceof ParquetColumn column)) {
            return unknown;
        }
        ColumnMetaData chunk = group.columns.get(column.chunk()).meta_data;
        if (chunk == null || !chunk.isSetStatistics()) {
            return unknown;
        }
        Statistics statistics = chunk.statistics;
        boolean ordered = file.orderedChunks().get(column.chunk());
        FlatVector least = bound(column, ordered, statistics.getMin_value(), statistics.getMin());
        FlatVector greatest = bound(column, ordered, statistics.getMax_value(), statistics.getMax());
        // Some writers compared decimals without their sign.
        boolean usable = least != null && greatest != null && least.compare(0, greatest, 0) <= 0;
        // Bounds leave out NaN, which in SQL is above every number.
        boolean mayHaveNan =
                column.type().kind().isFloating() && !(statistics.isSetNan_count() && statistics.nan_count == 0);
        return new ColumnBounds(
                usable ? Objects.requireNonNull(least) : unknown.least(),
                usable && !mayHaveNan ? Objects.requireNonNull(greatest) : unknown.greatest(),
                !statistics.isSetNull_count() || statistics.null_count != 0,
                !statistics.isSetNull_count() || statistics.null_count != group.num_rows || least != null);
    }

    /** Older files have only the older bound, which was found by a signed comparison whatever the type. */
    private static @Nullable FlatVector bound(
            ParquetColumn column, boolean ordered, byte @Nullable [] newer, byte @Nullable [] older) {
        Type physical = column.physical();
        boolean signed =
                (physical == Type.INT32 || physical == Type.INT64) && column.form() != ParquetColumn.Form.UNSIGNED;
        byte[] bytes = newer != null && (ordered || signed) ? newer : signed ? older : null;
        if (bytes == null
                || (column.width() > 0 && bytes.length != column.width())
                || physical == Type.INT96
                || column.calendar() != null
                || column.type().kind() == TypeKind.INTERVAL
                || column.type().kind() == TypeKind.NUMERIC
                || column.type().kind().isJson()) {
            return null;
        }
        try {
            FlatVector value = StoredValues.convert(
                    physical == Type.BYTE_ARRAY
                            ? new BytesVector(bytes, new int[] {0, bytes.length}, 1, null)
                            : PageValues.of(
                                            Encoding.PLAIN,
                                            column,
                                            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN),
                                            1)
                                    .read(1),
                    column);
            return value instanceof DoubleVector number && Double.isNaN(number.values()[0]) ? null : value;
        } catch (IOException | RuntimeException noValue) {
            // A bound need not be a value: long text may be cut inside a character.
            return null;
        }
    }
}
