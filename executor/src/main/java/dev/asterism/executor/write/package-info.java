/**
 * The operator that ends a plan which changes a table.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.write;

import org.jspecify.annotations.NullMarked;
