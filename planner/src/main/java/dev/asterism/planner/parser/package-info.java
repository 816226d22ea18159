/**
 * From SQL text to statements. The grammar is {@code src/main/javacc/Grammar.jj}.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.planner.parser;

import org.jspecify.annotations.NullMarked;
