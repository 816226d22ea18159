/**
 * What a reader sees: one unchanging state of the database.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.snapshot;

import org.jspecify.annotations.NullMarked;
