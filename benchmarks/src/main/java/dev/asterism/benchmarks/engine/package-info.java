/**
 * The engines that are measured side by side.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
