/**
 * One class for each kind of statement.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.command;

import org.jspecify.annotations.NullMarked;
