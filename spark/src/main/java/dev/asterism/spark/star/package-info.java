/**
 * A table or a flat star as one row of columns, and the plans that read it.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.spark.star;

import org.jspecify.annotations.NullMarked;
