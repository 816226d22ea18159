/**
 * The one logical tree, of Calcite's {@code RelNode}s. A column keeps one id throughout a statement, so moving a node
 * renumbers nothing.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.logical;

import org.jspecify.annotations.NullMarked;
