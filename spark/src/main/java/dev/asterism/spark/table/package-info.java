/**
 * Tables and their definitions, as Spark's catalog shows and makes them.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.spark.table;

import org.jspecify.annotations.NullMarked;
