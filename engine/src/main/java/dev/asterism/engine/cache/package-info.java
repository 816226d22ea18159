/**
 * What a database remembers so as not to parse or plan a statement again.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.cache;

import org.jspecify.annotations.NullMarked;
