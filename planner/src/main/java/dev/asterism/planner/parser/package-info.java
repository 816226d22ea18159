/**
 * From SQL text to statements. The grammar is in {@code src/main/javacc}.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.parser;

import org.jspecify.annotations.NullMarked;
