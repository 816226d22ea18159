/**
 * Finds rows by key, in an index or in another database, and joins them to the rows that asked.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.lookup;

import org.jspecify.annotations.NullMarked;
