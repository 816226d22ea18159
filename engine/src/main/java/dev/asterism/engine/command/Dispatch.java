package dev.asterism.engine.command;

import dev.asterism.engine.access.UserRole;
import dev.asterism.jdbc.backend.StatementKind;

/**
 * All that a session needs to know to run a statement.
 *
 * @param role the least that may run it
 */
public record Dispatch(StatementKind kind, UserRole role, Command command) {}
