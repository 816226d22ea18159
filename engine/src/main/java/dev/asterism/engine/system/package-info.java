/**
 * The catalog as rows: information_schema.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.system;

import org.jspecify.annotations.NullMarked;
