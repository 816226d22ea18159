/**
 * Checks of NOT NULL, unique keys and foreign keys.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.constraint;

import org.jspecify.annotations.NullMarked;
