/**
 * A session on a server, reached over HTTP.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.remote;

import org.jspecify.annotations.NullMarked;
