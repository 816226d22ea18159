/**
 * The bounded cache of decoded blocks.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.cache;

import org.jspecify.annotations.NullMarked;
