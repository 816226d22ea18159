/**
 * PostgreSQL's protocol 3, as an adapter over a session. Each connection has one thread, which also runs its statements.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.postgres;

import org.jspecify.annotations.NullMarked;
