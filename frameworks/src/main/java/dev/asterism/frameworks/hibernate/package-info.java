/** Teaches Hibernate about Asterism. Hibernate finds {@code AsterismDialectResolver} as a service. */
@NullMarked
package dev.asterism.frameworks.hibernate;

import org.jspecify.annotations.NullMarked;
