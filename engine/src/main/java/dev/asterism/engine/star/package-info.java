/**
 * Declared star schemas: checking their relations, and the view that shows each as one table.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.star;

import org.jspecify.annotations.NullMarked;
