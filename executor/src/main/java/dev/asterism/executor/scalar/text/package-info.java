/**
 * What operations on single texts mean. Positions count code points from 1.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.scalar.text;

import org.jspecify.annotations.NullMarked;
