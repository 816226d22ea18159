/**
 * What a statement runs with: the database's services, the session's state, a transaction.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.execution;

import org.jspecify.annotations.NullMarked;
