/**
 * A database's folder, as Spark's driver and executors use it.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.spark.folder;

import org.jspecify.annotations.NullMarked;
