/**
 * The Calcite schema over a snapshot, through which every statement finds what its names mean.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.schema;

import org.jspecify.annotations.NullMarked;
