/**
 * Reads and writes the text format of PostgreSQL's {@code COPY}.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.postgres;

import org.jspecify.annotations.NullMarked;
