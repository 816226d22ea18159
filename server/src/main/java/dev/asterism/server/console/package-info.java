/**
 * The server's side of the console: its files and its requests. Internal.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.console;

import org.jspecify.annotations.NullMarked;
