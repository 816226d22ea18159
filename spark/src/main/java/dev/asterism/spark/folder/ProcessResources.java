package dev.asterism.spark.folder;

import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.executor.run.PlanRunner;
import dev.asterism.storage.share.SharedFolder;
import dev.asterism.storage.store.StoreOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;

/** What the catalogs and tasks of one JVM share. Spark gives a connector no place of its own that outlives a task. */
public final class ProcessResources {
    /** For cached blocks and operators together. Spark leaves two fifths of the heap to code such as this. */
    private static final long POOL_BYTES = Runtime.getRuntime().maxMemory() / 4;

    /** The driver has a database open only briefly, so it leaves compaction to the next owner. */
    static final StoreOptions STORE_OPTIONS =
            StoreOptions.defaults().withCacheBytes(POOL_BYTES).withBackground(false);

    /** Runs each plan on its task's own thread. There is one, so that a loop is compiled once and not by every task. */
    public static final PlanRunner RUNNER = new PlanRunner(Runnable::run);

    private static final MemoryBudget MEMORY =
            new MemoryBudget(STORE_OPTIONS.cache().pool(), POOL_BYTES);
    private static final Map<String, SharedFolder> FOLDERS = new ConcurrentHashMap<>();

    private ProcessResources() {}

    public static SharedFolder folder(String path) {
        return FOLDERS.computeIfAbsent(path, key -> new SharedFolder(Path.of(key), STORE_OPTIONS));
    }

    /** A task's budget, which spills to where Spark does. */
    public static MemoryBudget newTaskBudget() {
        Path local = Path.of(Utils.getLocalDir(SparkEnv.get().conf()));
        return MEMORY.child(POOL_BYTES, new TempSpace(local, Long.MAX_VALUE), false);
    }
}
