/**
 * A column's rows as the cache holds them: narrow, and ready to be filtered.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.block;

import org.jspecify.annotations.NullMarked;
