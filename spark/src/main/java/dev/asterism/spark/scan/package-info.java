/**
 * Reads: partitions on the driver, and the executor's runs in tasks.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.spark.scan;

import org.jspecify.annotations.NullMarked;
