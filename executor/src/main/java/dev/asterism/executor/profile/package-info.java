/**
 * What EXPLAIN ANALYZE measures.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.profile;

import org.jspecify.annotations.NullMarked;
