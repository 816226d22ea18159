/**
 * Finds the table in a CSV file or a sheet: its header, and the lines around it that are no rows.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.header;

import org.jspecify.annotations.NullMarked;
