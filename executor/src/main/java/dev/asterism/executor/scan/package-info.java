/**
 * Reading tables: skipping blocks by their bounds, and filtering them in their narrow form.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.scan;

import org.jspecify.annotations.NullMarked;
