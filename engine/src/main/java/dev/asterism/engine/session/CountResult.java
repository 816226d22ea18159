package dev.asterism.engine.session;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.StatementKind;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of a statement that gives no rows. */
record CountResult(StatementKind kind, long updateCount, ZoneId timeZone, List<String> notices) implements Result {
    @Override
    public List<ResultColumn> columns() {
        return List.of();
    }

    @Override
    public @Nullable Frame next() {
        return null;
    }

    @Override
    public boolean isExhausted() {
        return true;
    }

    @Override
    public void close() {}
}
