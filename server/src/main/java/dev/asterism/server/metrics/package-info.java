/**
 * What the server reports of itself: metrics and the log of queries. Internal.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.metrics;

import org.jspecify.annotations.NullMarked;
