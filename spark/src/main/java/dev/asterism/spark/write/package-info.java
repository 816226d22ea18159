/**
 * Writes: extents from tasks, and one commit on the driver.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.spark.write;

import org.jspecify.annotations.NullMarked;
