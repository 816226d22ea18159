/**
 * A table as an immutable value: its extents, tails, delete markers and index runs.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.table;

import org.jspecify.annotations.NullMarked;
