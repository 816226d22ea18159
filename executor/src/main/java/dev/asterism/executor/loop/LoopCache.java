package dev.asterism.executor.loop;

import dev.asterism.storage.cache.BoundedCache;
import java.util.concurrent.atomic.AtomicLong;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;
import org.jspecify.annotations.Nullable;

/**
 * Compiled loops by their source, which holds no literal or name from a statement. Compiling and the JIT's work after it
 * take tens of milliseconds, so a source is compiled only once many batches have asked for it. Threads may share it.
 */
public final class LoopCache {
    private static final int BATCHES_BEFORE_COMPILING = 256;
    private static final int CAPACITY = 128;

    private final BoundedCache<String, Entry> entries = new BoundedCache<>(CAPACITY);

    /** The place of one source's loop. */
    public static final class Entry {
        private final String source;
        private final AtomicLong requests = new AtomicLong();
        private volatile @Nullable SumLoop loop;

        private Entry(String source) {
            this.source = source;
        }

        /** Null until it is compiled. One thread compiles, and the others go on without it. */
        public @Nullable SumLoop forOneBatch() {
            if (loop == null && requests.incrementAndGet() == BATCHES_BEFORE_COMPILING) {
                loop = compile(source);
            }
            return loop;
        }
    }

    public Entry entry(String source) {
        return entries.computeIfAbsent(source, Entry::new);
    }

    private static SumLoop compile(String source) {
        ClassBodyEvaluator compiler = new ClassBodyEvaluator();
        compiler.setParentClassLoader(SumLoop.class.getClassLoader());
        compiler.setImplementedInterfaces(new Class<?>[] {SumLoop.class});
        try {
            compiler.cook(source);
            Class<?> compiled = compiler.getClazz();
            return compiled.asSubclass(SumLoop.class).getConstructor().newInstance();
        } catch (CompileException | ReflectiveOperationException e) {
            throw new IllegalStateException("a generated loop does not compile: " + source, e);
        }
    }
}
