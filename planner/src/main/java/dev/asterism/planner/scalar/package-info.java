/**
 * Builds, simplifies and reasons about scalar expressions, always by the executor's own semantics.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.scalar;

import org.jspecify.annotations.NullMarked;
