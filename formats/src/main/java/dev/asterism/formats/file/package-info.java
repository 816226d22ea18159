/**
 * What all file formats share: the columns to read, the options of a read, the file's kind.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.file;

import org.jspecify.annotations.NullMarked;
