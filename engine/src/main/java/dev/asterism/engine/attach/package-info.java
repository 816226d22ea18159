/**
 * Tables of other databases, read through pooled JDBC connections.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.attach;

import org.jspecify.annotations.NullMarked;
