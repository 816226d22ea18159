/**
 * Builds definitions from DDL, and knows what depends on what.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.definition;

import org.jspecify.annotations.NullMarked;
