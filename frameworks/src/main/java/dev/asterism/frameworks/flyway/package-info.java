/** Teaches Flyway about Asterism. Flyway finds {@code AsterismDatabaseType} as a service. */
@NullMarked
package dev.asterism.frameworks.flyway;

import org.jspecify.annotations.NullMarked;
