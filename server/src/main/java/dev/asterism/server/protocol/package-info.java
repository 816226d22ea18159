/**
 * The server's end of the protocol of Asterism's own driver.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.protocol;

import org.jspecify.annotations.NullMarked;
