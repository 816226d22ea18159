package dev.asterism.engine;

import java.util.List;

/**
 * What a check of a stored database read and found.
 *
 * @param problems one line for each; none when the database is sound
 */
public record IntegrityReport(int tables, long rows, int files, long bytes, List<String> problems) {}
