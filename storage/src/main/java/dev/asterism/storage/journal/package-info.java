/**
 * What makes a state durable: the manifest, the log, and recovery from them.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.storage.journal;

import org.jspecify.annotations.NullMarked;
