/** Results that wait for their readers, and getting memory back from them. */
@NullMarked
package dev.asterism.engine.result;

import org.jspecify.annotations.NullMarked;
