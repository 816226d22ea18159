/**
 * Rows that are kept to be read again: shared subqueries and recursion.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.reuse;

import org.jspecify.annotations.NullMarked;
