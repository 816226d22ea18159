package dev.asterism.jdbc.result;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.value.ElementColumn;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of {@link java.sql.Array#getResultSet}: each element's index, and its value. No statement owns them. */
final class ElementRows implements Result, ResultOwner {
    private static final ColumnType INDEX = new ColumnType(SqlType.INTEGER, 0, 0);

    private final ColumnType type;
    private final ZoneId zone;
    private @Nullable Frame unread;

    ElementRows(ColumnType type, List<@Nullable String> texts, int firstIndex, ZoneId zone) {
        this.type = type;
        this.zone = zone;
        List<@Nullable String> indexes = new ArrayList<>();
        texts.forEach(text -> indexes.add(Integer.toString(firstIndex + indexes.size())));
        unread = texts.isEmpty()
                ? null
                : new Frame(texts.size(), List.of(new ElementColumn(INDEX, indexes), new ElementColumn(type, texts)));
    }

    @Override
    public StatementKind kind() {
        return StatementKind.SELECT;
    }

    @Override
    public List<ResultColumn> columns() {
        return List.of(new ResultColumn("INDEX", INDEX), new ResultColumn("VALUE", type));
    }

    @Override
    public long updateCount() {
        return -1;
    }

    @Override
    public ZoneId timeZone() {
        return zone;
    }

    @Override
    public @Nullable Frame next() {
        Frame frame = unread;
        unread = null;
        return frame;
    }

    @Override
    public boolean isExhausted() {
        return unread == null;
    }

    @Override
    public void close() {
        unread = null;
    }

    @Override
    public @Nullable Statement statement() {
        return null;
    }

    @Override
    public boolean isClosed() {
        return false;
    }
}
