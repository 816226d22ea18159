/**
 * The optimizer's entry: the phases that turn the logical tree into a physical plan.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.optimize;

import org.jspecify.annotations.NullMarked;
