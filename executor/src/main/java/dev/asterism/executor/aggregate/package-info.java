/**
 * Grouping: hash aggregation, its dense path and grouping sets.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.aggregate;

import org.jspecify.annotations.NullMarked;
