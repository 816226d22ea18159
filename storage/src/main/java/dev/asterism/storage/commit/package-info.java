/**
 * Putting transactions in one order: conflicts, group commit, published versions and their files.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.commit;

import org.jspecify.annotations.NullMarked;
