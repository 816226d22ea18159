/**
 * Times the driver and the server over loopback, beside Avatica's driver and H2's server.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.benchmarks.wire;

import org.jspecify.annotations.NullMarked;
