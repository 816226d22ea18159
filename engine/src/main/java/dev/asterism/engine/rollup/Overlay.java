package dev.asterism.engine.rollup;

import dev.asterism.planner.RollupPlans;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A snapshot in which some ids stand for other rows. Closing it does nothing. */
record Overlay(Snapshot base, LongFunction<@Nullable TableData> others) implements Snapshot {
    /** With some rows as {@link RollupPlans#FACTS}. */
    static Overlay withFacts(Snapshot base, TableData facts) {
        return new Overlay(base, id -> id == RollupPlans.FACTS ? facts : null);
    }

    @Override
    public Catalog catalog() {
        return base.catalog();
    }

    @Override
    public TableData data(long tableId) {
        TableData other = others.apply(tableId);
        return other == null ? base.data(tableId) : other;
    }

    @Override
    public void close() {}
}
