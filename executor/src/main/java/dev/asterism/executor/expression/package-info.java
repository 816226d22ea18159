/**
 * Scalar expressions as immutable values.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.expression;

import org.jspecify.annotations.NullMarked;
