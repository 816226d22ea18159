/**
 * The templates of TO_CHAR, TO_DATE, TO_TIMESTAMP and TO_NUMBER.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.scalar.format;

import org.jspecify.annotations.NullMarked;
