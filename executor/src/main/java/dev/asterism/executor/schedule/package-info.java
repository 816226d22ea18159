/**
 * Shares the cores between the plans that run at the same time.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.schedule;

import org.jspecify.annotations.NullMarked;
