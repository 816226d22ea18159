/** The kernels of functions of arrays. */
@NullMarked
package dev.asterism.executor.array;

import org.jspecify.annotations.NullMarked;
