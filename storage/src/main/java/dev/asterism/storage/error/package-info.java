/**
 * The one exception that users see, and its SQLSTATE codes.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.error;

import org.jspecify.annotations.NullMarked;
