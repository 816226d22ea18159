/**
 * What the driver needs to know of SQL text: where quotes, comments, statements and parameters are.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.text;

import org.jspecify.annotations.NullMarked;
