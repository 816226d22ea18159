/**
 * {@code POST /query}: SQL over plain HTTP, for scripts.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.query;

import org.jspecify.annotations.NullMarked;
