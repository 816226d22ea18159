/**
 * Chooses the order of joins, and the side of each that is built, by estimated cost.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.order;

import org.jspecify.annotations.NullMarked;
