/**
 * Turns a join to a subquery that reads the outer row into ordinary joins.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.decorrelate;

import org.jspecify.annotations.NullMarked;
