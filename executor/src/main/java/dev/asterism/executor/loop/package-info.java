/**
 * Loops that are compiled while the program runs.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.loop;

import org.jspecify.annotations.NullMarked;
