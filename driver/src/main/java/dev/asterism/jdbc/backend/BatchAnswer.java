package dev.asterism.jdbc.backend;

import java.util.List;

/**
 * What a batch of statements with {@code RETURNING} gave.
 *
 * @param counts the update count of each run
 * @param rows the rows of all runs, in order
 */
public record BatchAnswer(List<Long> counts, Result rows) {}
