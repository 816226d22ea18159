/**
 * The star join.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.star;

import org.jspecify.annotations.NullMarked;
