/**
 * A table or a flat star as one row of columns, and the tables that a task reads for it.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.spark.star;

import org.jspecify.annotations.NullMarked;
