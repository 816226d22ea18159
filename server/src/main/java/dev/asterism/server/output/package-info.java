/**
 * Prints the rows of a result, for a person or a program.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.output;

import org.jspecify.annotations.NullMarked;
