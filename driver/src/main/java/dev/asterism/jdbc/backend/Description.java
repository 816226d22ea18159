package dev.asterism.jdbc.backend;

import java.util.List;

/**
 * What a statement takes and gives.
 *
 * @param columns empty when the statement returns no rows
 * @param parameters the type of each {@code ?}: as declared, or else the likeliest, though others are accepted
 */
public record Description(StatementKind kind, List<ResultColumn> columns, List<ColumnType> parameters) {}
