package dev.asterism.jdbc.metadata;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.backend.StatementKind;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A small result that is built in memory, a row at a time, and then read once. */
public final class Listing implements Result {
    private final List<ResultColumn> columns;
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private boolean read;

    /** Takes labels between spaces. A column is text unless it ends in :short, :int, :long or :boolean. */
    public Listing(String labels) {
        columns = Arrays.stream(labels.split(" ", -1)).map(Listing::column).toList();
    }

    private static ResultColumn column(String declaration) {
        String[] parts = declaration.split(":", -1);
        SqlType kind = switch (parts[parts.length - 1]) {
            case "short" -> SqlType.SMALLINT;
            case "int" -> SqlType.INTEGER;
            case "long" -> SqlType.BIGINT;
            case "boolean" -> SqlType.BOOLEAN;
            default -> SqlType.VARCHAR;
        };
        return new ResultColumn(parts[0], new ColumnType(kind, 0, 0));
    }

    /** Adds a row of strings, numbers and booleans. Columns left out at the end are NULL. */
    Listing add(@Nullable Object... values) {
        rows.add(Arrays.copyOf(values, columns.size()));
        return this;
    }

    /** Sorts by columns that hold no NULL. */
    Listing orderBy(String... labels) {
        List<String> all = columns.stream().map(ResultColumn::label).toList();
        for (int key = labels.length - 1; key >= 0; key--) {
            int index = all.indexOf(labels[key]);
            rows.sort((left, right) -> left[index] instanceof Number first && right[index] instanceof Number second
                    ? Long.compare(first.longValue(), second.longValue())
                    : String.valueOf(left[index]).compareTo(String.valueOf(right[index])));
        }
        return this;
    }

    @Override
    public StatementKind kind() {
        return StatementKind.SELECT;
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public long updateCount() {
        return -1;
    }

    @Override
    public ZoneId timeZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public @Nullable Frame next() {
        if (isExhausted()) {
            return null;
        }
        read = true;
        return new Frame(
                rows.size(),
                IntStream.range(0, columns.size())
                        .<FrameColumn>mapToObj(Column::new)
                        .toList());
    }

    @Override
    public boolean isExhausted() {
        return read || rows.isEmpty();
    }

    @Override
    public void close() {
        read = true;
    }

    private final class Column implements FrameColumn {
        private final int index;

        Column(int index) {
            this.index = index;
        }

        @Override
        public boolean isNull(int row) {
            return rows.get(row)[index] == null;
        }

        @Override
        public long getLong(int row) {
            Object value = rows.get(row)[index];
            return value instanceof Number number ? number.longValue() : Objects.equals(value, true) ? 1 : 0;
        }

        @Override
        public long getHigh(int row) {
            return getLong(row) >> 63;
        }

        @Override
        public double getDouble(int row) {
            return (double) getLong(row);
        }

        @Override
        public byte[] getBytes(int row) {
            return getString(row).getBytes(StandardCharsets.UTF_8);
        }

        @Override
        public String getString(int row) {
            return String.valueOf(rows.get(row)[index]);
        }
    }
}
