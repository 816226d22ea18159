/**
 * Which files a statement may use.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.file;

import org.jspecify.annotations.NullMarked;
