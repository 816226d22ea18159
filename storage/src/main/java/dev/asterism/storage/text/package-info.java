/**
 * Values to and from text, as PostgreSQL reads and writes them.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.text;

import org.jspecify.annotations.NullMarked;
