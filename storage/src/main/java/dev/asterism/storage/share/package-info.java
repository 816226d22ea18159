/**
 * What other processes need to read a database's files, and to write extents for its owner to commit.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.share;

import org.jspecify.annotations.NullMarked;
