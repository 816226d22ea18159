/**
 * Roles, owners, grants and row policies, as the catalog keeps them. The engine gives them their meaning.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.privilege;

import org.jspecify.annotations.NullMarked;
