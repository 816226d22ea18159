/**
 * Changing the database.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.transaction;

import org.jspecify.annotations.NullMarked;
