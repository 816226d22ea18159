/**
 * What the readers and writers of every format share.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.file;

import org.jspecify.annotations.NullMarked;
