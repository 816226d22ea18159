/**
 * The settings of a session, and the options with which a database opens.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.setting;

import org.jspecify.annotations.NullMarked;
