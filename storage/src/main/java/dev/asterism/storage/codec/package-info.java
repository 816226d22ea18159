/**
 * Vectors and definitions as bytes.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.codec;

import org.jspecify.annotations.NullMarked;
