/**
 * What Asterism adds to Calcite's syntax trees.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.syntax;

import org.jspecify.annotations.NullMarked;
