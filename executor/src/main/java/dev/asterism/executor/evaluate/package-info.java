/**
 * Evaluates expressions over batches.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.evaluate;

import org.jspecify.annotations.NullMarked;
