/**
 * Shares one caller's work with a pool of threads, for queries, loads and encoding alike.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.parallel;

import org.jspecify.annotations.NullMarked;
