/**
 * Parsed statements, as plain values.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.statement;

import org.jspecify.annotations.NullMarked;
