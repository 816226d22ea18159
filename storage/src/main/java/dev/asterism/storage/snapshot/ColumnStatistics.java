package dev.asterism.storage.snapshot;

import org.jspecify.annotations.Nullable;

/** Estimates over a column, which no answer may rely on. The bounds are boxed values, null when unknown. */
public record ColumnStatistics(
        double distinctCount,
        double nullFraction,
        @Nullable Object minimum,
        @Nullable Object maximum) {}
