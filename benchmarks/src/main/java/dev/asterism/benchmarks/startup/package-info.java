/**
 * Times how long a new process takes to give its first answer.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.benchmarks.startup;

import org.jspecify.annotations.NullMarked;
