/**
 * A connection's session, and the results that it hands out.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.session;

import org.jspecify.annotations.NullMarked;
