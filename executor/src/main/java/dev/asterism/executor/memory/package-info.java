/**
 * The budget from which operators reserve their state.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.memory;

import org.jspecify.annotations.NullMarked;
