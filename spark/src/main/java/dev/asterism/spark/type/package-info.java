/**
 * Types, values and vectors between Spark and Asterism.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.spark.type;

import org.jspecify.annotations.NullMarked;
