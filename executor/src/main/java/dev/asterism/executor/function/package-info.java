/**
 * The scalar functions and casts: their names, their types, and the kernels that compute them.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.function;

import org.jspecify.annotations.NullMarked;
