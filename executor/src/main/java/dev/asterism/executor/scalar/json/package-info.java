/**
 * Operations on single JSON values, and the SQL/JSON path language.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.executor.scalar.json;

import org.jspecify.annotations.NullMarked;
