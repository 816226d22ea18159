/**
 * Gathers the rows of a file into batches, and reports the bad ones with their lines.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.row;

import org.jspecify.annotations.NullMarked;
