package dev.asterism.spark.folder;

import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.executor.run.PlanRunner;
import dev.asterism.storage.share.SharedFolder;
import dev.asterism.storage.store.StoreOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;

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
        return MEMORY.child(POOL_BYTES, new TempSpace(localFolder(), Long.MAX_VALUE), false);
    }

    /** One of the scratch folders that Spark's manual names under {@code spark.local.dir}, which a cluster's variables override. */
    private static Path localFolder() {
        String[] folders = Stream.of(System.getenv("LOCAL_DIRS"), System.getenv("SPARK_LOCAL_DIRS"))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseGet(() -> SparkEnv.get().conf().get("spark.local.dir", System.getProperty("java.io.tmpdir")))
                .split(",", -1);
        List<String> named =
                Stream.of(folders).filter(folder -> !folder.isBlank()).toList();
        return Path.of(named.get(TaskContext.getPartitionId() % named.size()).strip());
    }
}
