/**
 * The cache of decoded blocks, and a small one for any other values.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.cache;

import org.jspecify.annotations.NullMarked;
