/**
 * The definitions of schemas, tables and views.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.catalog;

import org.jspecify.annotations.NullMarked;
