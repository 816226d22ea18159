/**
 * The one registry of the sessions that clients hold, whichever protocol they speak.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.session;

import org.jspecify.annotations.NullMarked;
