/**
 * Plans as text for people.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.explain;

import org.jspecify.annotations.NullMarked;
