/**
 * Turns the engine's values, types and failures into a JDBC client's, and back.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.client;

import org.jspecify.annotations.NullMarked;
