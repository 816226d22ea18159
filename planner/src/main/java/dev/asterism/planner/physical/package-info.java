/**
 * Lowers a finished logical plan to the executor's nodes, giving each column a channel.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.physical;

import org.jspecify.annotations.NullMarked;
