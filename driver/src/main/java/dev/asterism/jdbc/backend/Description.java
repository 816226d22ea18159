package dev.asterism.jdbc.backend;

import java.util.List;

/**
 * What a statement takes and gives.
 *
 * @param columns empty when the statement returns no rows
 * @param parameters the likeliest type of each {@code ?}; values of other types are accepted
 */
public record Description(List<ResultColumn> columns, List<ColumnType> parameters) {}
