/**
 * Chooses, by cost or by hint, which tables are read through an index and which joins look their keys up.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.lookup;

import org.jspecify.annotations.NullMarked;
