/**
 * A database's folder: the one door to the file system, real or in memory.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.file;

import org.jspecify.annotations.NullMarked;
