/**
 * Reads and writes JSON Lines, and JSON arrays of objects.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.json;

import org.jspecify.annotations.NullMarked;
