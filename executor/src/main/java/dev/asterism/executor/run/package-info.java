/**
 * The executor's entry: a plan and its bindings in, batches out.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.run;

import org.jspecify.annotations.NullMarked;
