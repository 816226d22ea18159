/**
 * The way in: parses SQL and plans it. No Calcite class shows here.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner;

import org.jspecify.annotations.NullMarked;
