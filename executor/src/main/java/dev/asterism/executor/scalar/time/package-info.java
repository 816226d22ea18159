/**
 * What operations on single dates, times and intervals mean.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.scalar.time;

import org.jspecify.annotations.NullMarked;
