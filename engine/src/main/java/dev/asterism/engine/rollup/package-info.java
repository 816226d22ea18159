/**
 * Keeps rollups current, and gives each query their rows as of its own snapshot.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.rollup;

import org.jspecify.annotations.NullMarked;
