/**
 * Attached databases, against H2, DuckDB and PostgreSQL.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.compat.attach;

import org.jspecify.annotations.NullMarked;
