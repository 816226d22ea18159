/**
 * The {@code demo} command, and the Star Schema Benchmark data that it loads.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.server.demo;

import org.jspecify.annotations.NullMarked;
