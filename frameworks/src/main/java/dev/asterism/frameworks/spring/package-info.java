/** Tells Spring Data JDBC which dialect Asterism speaks, through {@code META-INF/spring.factories}. */
@NullMarked
package dev.asterism.frameworks.spring;

import org.jspecify.annotations.NullMarked;
