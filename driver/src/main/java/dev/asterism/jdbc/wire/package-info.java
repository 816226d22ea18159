/**
 * Translates between a session's values and the messages of the protocol, for both of its ends.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.wire;

import org.jspecify.annotations.NullMarked;
