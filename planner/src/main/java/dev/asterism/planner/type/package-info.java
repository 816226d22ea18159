/**
 * Asterism's types in Calcite's terms.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.type;

import org.jspecify.annotations.NullMarked;
