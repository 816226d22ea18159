/**
 * The numbers by which PostgreSQL's clients know types, relations and other objects.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.oid;

import org.jspecify.annotations.NullMarked;
