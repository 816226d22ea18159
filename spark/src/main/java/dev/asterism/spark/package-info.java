/** Asterism inside Apache Spark. The catalog's class name and its options are the public surface. */
@NullMarked
package dev.asterism.spark;

import org.jspecify.annotations.NullMarked;
