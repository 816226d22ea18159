/**
 * What every rule is made of, and the use of Calcite's planner that runs rules.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.rule;

import org.jspecify.annotations.NullMarked;
