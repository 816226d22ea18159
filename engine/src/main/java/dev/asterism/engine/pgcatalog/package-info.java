/**
 * The catalog as PostgreSQL's clients read it: the relations of {@code pg_catalog}, and what its functions answer.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.engine.pgcatalog;

import org.jspecify.annotations.NullMarked;
