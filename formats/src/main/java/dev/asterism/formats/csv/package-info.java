/**
 * Reads CSV as people save it, and writes it.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.csv;

import org.jspecify.annotations.NullMarked;
