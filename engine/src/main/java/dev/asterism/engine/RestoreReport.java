package dev.asterism.engine;

import java.util.List;

/**
 * What a restore made.
 *
 * @param users the roles that may log in, by name. They lack their passwords, which no backup holds.
 */
public record RestoreReport(IntegrityReport contents, List<String> users) {}
