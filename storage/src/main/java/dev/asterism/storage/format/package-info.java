/**
 * The messages that files hold, generated from storage.proto, and the framing they share.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.format;

import org.jspecify.annotations.NullMarked;
