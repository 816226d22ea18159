/**
 * Physical plans: immutable trees that hold no data, no snapshot and no parameter values.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.plan;

import org.jspecify.annotations.NullMarked;
