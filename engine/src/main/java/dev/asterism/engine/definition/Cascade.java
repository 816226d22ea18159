package dev.asterism.engine.definition;

import dev.asterism.engine.execution.Execution;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.function.Consumer;

/**
 * What becomes of the things that depend on something which is dropped.
 *
 * @param allowed whether they go too
 * @param notices hears of each that goes
 */
public record Cascade(boolean allowed, Consumer<String> notices) {
    public static Cascade of(boolean allowed, Execution execution) {
        return new Cascade(allowed, execution::note);
    }

    /** Fails unless the dependent may go. */
    public void to(String dropped, String dependent) {
        if (!allowed) {
            throw new AsterismException(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "cannot drop \"%s\" because %s depends on it; add CASCADE to drop that too"
                            .formatted(dropped, dependent));
        }
        notices.accept("drop cascades to " + dependent);
    }
}
