/**
 * The command behind {@code bin/benchmark}.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.benchmarks.command;

import org.jspecify.annotations.NullMarked;
