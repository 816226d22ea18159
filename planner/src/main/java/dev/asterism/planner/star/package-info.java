/**
 * Gathers the joins around a fact table into one star.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.star;

import org.jspecify.annotations.NullMarked;
