/**
 * Times prepared queries by key, and small joins to a large table, beside H2 and DuckDB.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.benchmarks.lookup;

import org.jspecify.annotations.NullMarked;
