/**
 * What a rollup holds, and how an aggregate is answered from one.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.rollup;

import org.jspecify.annotations.NullMarked;
