/**
 * Result sets over frames, and their metadata.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.jdbc.result;

import org.jspecify.annotations.NullMarked;
