/**
 * Reads the sheets of Excel workbooks.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.xlsx;

import org.jspecify.annotations.NullMarked;
