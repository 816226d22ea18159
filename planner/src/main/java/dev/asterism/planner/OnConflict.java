package dev.asterism.planner;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a proposed row that has the key of a stored row, or of an earlier proposed one. The expressions read
 * the stored row's columns, then the proposed row's.
 *
 * @param keys the enforced unique keys that count; a clash on any other is an error
 * @param newRow every column of the row that replaces the stored one; null for {@code DO NOTHING}
 * @param condition if present, a stored row is left alone unless this is true
 */
public record OnConflict(
        List<KeyDefinition> keys,
        @Nullable List<Expression> newRow,
        @Nullable Expression condition) {}
