/**
 * The one door into a database, which the engine and the remote client both implement.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.backend;

import org.jspecify.annotations.NullMarked;
