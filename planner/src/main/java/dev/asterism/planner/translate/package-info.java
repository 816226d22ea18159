/**
 * Reads Calcite's trees into logical plans and the executor's expressions.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.translate;

import org.jspecify.annotations.NullMarked;
