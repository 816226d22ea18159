/**
 * Runs statements for a person or a script, and prints their results.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.shell;

import org.jspecify.annotations.NullMarked;
