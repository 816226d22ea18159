/**
 * Makes the packaged jar start faster. It runs during the build, and is no part of the product.
 *
 * <p>Internal: may change in any release.
 */
@NullMarked
package dev.asterism.packaging;

import org.jspecify.annotations.NullMarked;
