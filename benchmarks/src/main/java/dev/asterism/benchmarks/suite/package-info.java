/**
 * Public benchmark suites: their tables, generated data and queries.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
