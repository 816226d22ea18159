/**
 * Connections and statements over a session.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.connection;

import org.jspecify.annotations.NullMarked;
