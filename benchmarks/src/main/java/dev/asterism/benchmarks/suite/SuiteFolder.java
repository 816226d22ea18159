package dev.asterism.benchmarks.suite;

import dev.asterism.benchmarks.answer.Cells;
import dev.asterism.benchmarks.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;

/** Where a suite's generated files and loaded databases are kept, for one scale factor. */
public record SuiteFolder(Suite suite, double scale, Path path) {

    /** Suites that have the same tables share a name. */
    public SuiteFolder(Suite suite, double scale, Path root, String name) {
        this(suite, scale, root.toAbsolutePath().resolve(name + "-" + Cells.text(scale)));
    }

    /** The files depend only on suite and scale, so a complete set is never made twice. */
    public Path files() throws IOException {
        Path files = path.resolve("csv");
        if (!Files.isDirectory(files)) {
            Path partial = Files.createDirectories(path.resolve("csv-partial"));
            suite.generate(scale, partial);
            Files.move(partial, files);
        }
        return files;
    }

    /** Loads an engine's database, unless an earlier run's may be reused. Returns a line about its time and size. */
    public String load(Engine engine, boolean withKeys, boolean reuse) throws IOException, SQLException {
        Path loadedMark = Path.of(engine.folder() + ".loaded");
        String time = "reused";
        if (!reuse || !Files.exists(loadedMark)) {
            Path files = files();
            Files.deleteIfExists(loadedMark);
            engine.erase();
            try (Connection connection = engine.connect()) {
                long start = System.nanoTime();
                suite.load(connection, files, withKeys);
                time = String.format(Locale.ROOT, "loaded in %.2f s", (System.nanoTime() - start) / 1e9);
            }
            Files.createFile(loadedMark);
        }
        return String.format(Locale.ROOT, "%-8s %s, %.1f MB", engine.name(), time, engine.storedBytes() / 1e6);
    }
}
