/**
 * Carries out the statements about roles, owners, grants and policies, and keeps those in step with other definitions.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.permission;

import org.jspecify.annotations.NullMarked;
