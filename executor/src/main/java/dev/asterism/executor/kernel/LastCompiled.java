package dev.asterism.executor.kernel;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps what was last compiled, since a pattern or a format is nearly always the same in every row. For one thread. */
public final class LastCompiled<K, V> {
    private final Function<K, V> compiler;
    private @Nullable K source;
    private @Nullable V compiled;

    public LastCompiled(Function<K, V> compiler) {
        this.compiler = compiler;
    }

    public V get(K wanted) {
        if (compiled == null || !wanted.equals(source)) {
            compiled = compiler.apply(wanted);
            source = wanted;
        }
        return compiled;
    }
}
