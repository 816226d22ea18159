/**
 * Avatica's protocol, in Protobuf and JSON, over the same sessions.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.avatica;

import org.jspecify.annotations.NullMarked;
