package dev.asterism.planner.statement;

import dev.asterism.storage.type.DataType;
import org.jspecify.annotations.Nullable;

/** A value in the boxed form of its type. */
public record TypedValue(DataType type, @Nullable Object value) {}
