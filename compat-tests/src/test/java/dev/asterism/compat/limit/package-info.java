/**
 * The stated limits, large statements below them, and what a cancel reaches.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.compat.limit;

import org.jspecify.annotations.NullMarked;
