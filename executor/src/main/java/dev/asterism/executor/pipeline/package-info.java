/**
 * How operators are driven: in morsels, on a shared pool.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.pipeline;

import org.jspecify.annotations.NullMarked;
