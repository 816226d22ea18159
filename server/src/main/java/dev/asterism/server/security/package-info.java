/**
 * Users, their passwords, the checking of logins, and the server's certificate. Internal.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.security;

import org.jspecify.annotations.NullMarked;
