/**
 * Guesses the sizes of results from row counts, bounds and sketches. No answer depends on a guess.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.estimate;

import org.jspecify.annotations.NullMarked;
