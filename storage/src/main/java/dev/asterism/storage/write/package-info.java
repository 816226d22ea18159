/**
 * What one statement does to a transaction's private state.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.write;

import org.jspecify.annotations.NullMarked;
