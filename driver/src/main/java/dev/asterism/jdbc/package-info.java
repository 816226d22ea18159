/** The JDBC driver. The public classes of this package are its API; the packages below are internal. */
@NullMarked
package dev.asterism.jdbc;

import org.jspecify.annotations.NullMarked;
