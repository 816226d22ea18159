/**
 * The operators that pass rows along and keep none.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.stream;

import org.jspecify.annotations.NullMarked;
