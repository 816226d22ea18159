/**
 * Who a session belongs to, and what that allows. Internal.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.access;

import org.jspecify.annotations.NullMarked;
