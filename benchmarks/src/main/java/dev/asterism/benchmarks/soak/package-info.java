/**
 * Holds a server under a mixed load, checks every answer, and watches for leaks.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
