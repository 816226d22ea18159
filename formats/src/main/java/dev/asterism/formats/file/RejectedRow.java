package dev.asterism.formats.file;

import org.jspecify.annotations.Nullable;

/**
 * A row that could not be loaded.
 *
 * @param column null when no one column is at fault
 * @param text the row as the file has it
 */
public record RejectedRow(String file, long line, @Nullable String column, String problem, String text) {}
