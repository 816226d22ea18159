/**
 * What operations on single numbers mean. An ArithmeticException says that a result does not fit.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.scalar.number;

import org.jspecify.annotations.NullMarked;
