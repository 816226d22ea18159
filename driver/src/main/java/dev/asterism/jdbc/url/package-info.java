/**
 * The three kinds of URL, and their options.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.url;

import org.jspecify.annotations.NullMarked;
