/**
 * The description of a plan that {@code EXPLAIN} shows, and its text.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.explain;

import org.jspecify.annotations.NullMarked;
