package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link ExternalScanExec} asks of a query's files, or of a system table.
 *
 * @param columns for each channel of the scan, its place among the source's columns
 * @param filter rows for which it is not true need not be read. Some may be, so the plan must test them again
 */
public record FileRead(List<Integer> columns, @Nullable Expression filter) implements Serializable {}
