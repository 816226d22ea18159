/**
 * Window functions and aggregates over frames.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.window;

import org.jspecify.annotations.NullMarked;
