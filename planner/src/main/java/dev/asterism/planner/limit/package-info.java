/**
 * The stated limits of a statement, and what keeps its parsing and planning within time, memory and stack.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.limit;

import org.jspecify.annotations.NullMarked;
