/**
 * The store: opening a database, transactions, commit, checkpoints and recovery.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.store;

import org.jspecify.annotations.NullMarked;
