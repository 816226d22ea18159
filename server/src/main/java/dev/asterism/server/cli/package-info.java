/**
 * The command line.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.cli;

import org.jspecify.annotations.NullMarked;
