/**
 * Aggregate functions: their signatures, and their states for many groups at once.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.accumulate;

import org.jspecify.annotations.NullMarked;
