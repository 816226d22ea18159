/**
 * The door into the engine: a database, and the sessions on it.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine;

import org.jspecify.annotations.NullMarked;
