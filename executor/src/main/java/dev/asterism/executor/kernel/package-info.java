/**
 * Loops that apply one operation to whole vectors.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.kernel;

import org.jspecify.annotations.NullMarked;
