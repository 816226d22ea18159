/**
 * Rules and passes that make a logical plan cheaper whatever the data.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.rewrite;

import org.jspecify.annotations.NullMarked;
