/** Teaches Liquibase about Asterism. It is Liquibase's PostgreSQL, less what only PostgreSQL has. Each class is a service. */
@NullMarked
package dev.asterism.frameworks.liquibase;

import org.jspecify.annotations.NullMarked;
