/**
 * Decodes files of text, and reads and writes them a chunk at a time on several threads.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.formats.chunk;

import org.jspecify.annotations.NullMarked;
