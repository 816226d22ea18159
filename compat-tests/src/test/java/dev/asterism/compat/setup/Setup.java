package dev.asterism.compat.setup;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** The ways of running Asterism under which every answer must be the same. */
public enum Setup {
    EMBEDDED(""),
    REMOTE(""),
    /** Also checkpoints after every write, so that rows are read from extents. */
    TINY("batch_rows=2&block_rows=2&extent_rows=4&threads=1"),
    /** As {@link #TINY}, which gives several threads something to share. */
    TINY_PARALLEL("batch_rows=3&block_rows=1&extent_rows=3&threads=4"),
    RULES_OFF("optional_rules=off&star_rewrite=off&plan_cache=off"),
    /** Every operator that can spill does. */
    SPILLING("force_spill=on"),
    /** As {@link #SPILLING}, and three rows are all that fits, so that a few equal keys count as skew. */
    SPILLING_TINY("force_spill=on&batch_rows=3&threads=2"),
    /** A database in files, closed and opened again after every write. */
    REOPENED("");

    private final String options;

    Setup(String options) {
        this.options = "time_zone=UTC" + (options.isEmpty() ? "" : "&" + options);
    }

    /** An empty database. Only {@link #REOPENED} uses the folder. */
    public Target open(Path folder) throws SQLException, IOException {
        return switch (this) {
            case EMBEDDED, RULES_OFF, SPILLING, SPILLING_TINY -> Target.of(inMemory());
            case TINY, TINY_PARALLEL -> new CheckpointingTarget(inMemory());
            case REMOTE -> new RemoteTarget(options);
            case REOPENED -> new ReopeningTarget("jdbc:asterism:file:" + folder + "?" + options);
        };
    }

    /** A private embedded database with this setup's options. */
    public Connection inMemory() throws SQLException {
        return DriverManager.getConnection("jdbc:asterism:mem:?" + options);
    }
}
