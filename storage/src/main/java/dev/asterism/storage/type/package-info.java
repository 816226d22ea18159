/**
 * SQL types, and how their values are laid out.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.type;

import org.jspecify.annotations.NullMarked;
