/**
 * What the command line knows of a terminal, and text that is fit to show on one.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.terminal;

import org.jspecify.annotations.NullMarked;
