/**
 * The operators and relations that Asterism adds to Calcite's algebra.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.algebra;

import org.jspecify.annotations.NullMarked;
