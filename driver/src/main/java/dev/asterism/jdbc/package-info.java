/** The JDBC driver. {@link dev.asterism.jdbc.Driver} is its one public class; the packages below are internal. */
@NullMarked
package dev.asterism.jdbc;

import org.jspecify.annotations.NullMarked;
