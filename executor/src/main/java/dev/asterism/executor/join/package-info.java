/**
 * Hash joins of every kind: the build side's table, and the operators that probe it.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.join;

import org.jspecify.annotations.NullMarked;
