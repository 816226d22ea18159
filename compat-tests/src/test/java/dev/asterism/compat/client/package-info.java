/**
 * Programs and libraries that people connect with, run against the server.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.compat.client;

import org.jspecify.annotations.NullMarked;
