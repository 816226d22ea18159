package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** {@code OFFSET} and {@code LIMIT}: {@code BIGINT} expressions that use no column. Absent or NULL means none. */
public record RowWindow(
        @Nullable Expression offset, @Nullable Expression limit) implements Serializable {}
