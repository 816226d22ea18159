/**
 * Reads CSV in parallel and in bounded memory, from bytes straight into vectors.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.csv;

import org.jspecify.annotations.NullMarked;
