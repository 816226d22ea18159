/**
 * What of Spark's filters and aggregates means the same in Asterism.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.spark.pushdown;

import org.jspecify.annotations.NullMarked;
