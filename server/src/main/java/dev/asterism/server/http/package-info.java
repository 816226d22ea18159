/**
 * The HTTP server: its port, the checks on each request, and its paths.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.http;

import org.jspecify.annotations.NullMarked;
