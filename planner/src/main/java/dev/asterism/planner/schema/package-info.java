/**
 * Tables as Calcite sees them.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.schema;

import org.jspecify.annotations.NullMarked;
