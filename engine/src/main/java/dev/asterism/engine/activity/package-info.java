/**
 * What a database's sessions are doing and have done, and the limits on that. Internal.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.activity;

import org.jspecify.annotations.NullMarked;
