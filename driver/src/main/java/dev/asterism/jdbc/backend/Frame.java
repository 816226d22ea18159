package dev.asterism.jdbc.backend;

import java.util.List;

/** A few thousand rows at most, by column. It is immutable, and outlives its result. */
public record Frame(int rowCount, List<FrameColumn> columns) {}
