/**
 * The driver's SQLSTATE codes, and the exception class that JDBC gives each.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.error;

import org.jspecify.annotations.NullMarked;
