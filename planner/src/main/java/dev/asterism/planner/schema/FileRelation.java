package dev.asterism.planner.schema;

import dev.asterism.storage.catalog.ColumnDefinition;
import java.util.List;

/**
 * The rows of {@code read_csv} or {@code read_parquet}, as the files are now.
 *
 * @param source the name under which the caller supplies them when a run opens
 * @param rows an estimate
 */
public record FileRelation(String source, List<ColumnDefinition> columns, long rows) {}
