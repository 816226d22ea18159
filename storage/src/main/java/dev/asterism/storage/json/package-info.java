/**
 * JSON values in their binary form: reading them from text, building, printing and ordering them.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.json;

import org.jspecify.annotations.NullMarked;
