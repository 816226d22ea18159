/**
 * Database metadata, read from {@code information_schema}.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.metadata;

import org.jspecify.annotations.NullMarked;
