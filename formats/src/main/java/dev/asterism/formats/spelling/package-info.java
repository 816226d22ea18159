/**
 * The ways in which people write numbers, dates, truth and NULL, and the types that a column's values suggest.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.spelling;

import org.jspecify.annotations.NullMarked;
