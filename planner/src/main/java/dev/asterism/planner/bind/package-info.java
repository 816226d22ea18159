/**
 * From a syntax tree to the logical tree, by PostgreSQL's rules of names and types.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.bind;

import org.jspecify.annotations.NullMarked;
