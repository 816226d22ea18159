/**
 * Results read through JDBC, and the rules by which two engines' results agree.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.benchmarks.answer;

import org.jspecify.annotations.NullMarked;
