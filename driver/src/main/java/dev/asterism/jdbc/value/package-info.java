/**
 * Conversions between SQL values and the Java types of JDBC's getters and setters.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.value;

import org.jspecify.annotations.NullMarked;
