/**
 * Values as text, the same in the engine and in the driver.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.text;

import org.jspecify.annotations.NullMarked;
