/**
 * Rows made by {@code generate_series}.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.series;

import org.jspecify.annotations.NullMarked;
