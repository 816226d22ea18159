package dev.asterism.calcite;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptPlanner;

/** The trait of the nodes that one mounted database runs. */
final class AsterismConvention extends Convention.Impl {
    /** Calcite tells rules apart by their descriptions, so each mount has a number. */
    private static final AtomicLong MOUNTS = new AtomicLong();

    private final Database database;

    AsterismConvention(Database database) {
        super("ASTERISM" + MOUNTS.incrementAndGet(), AsterismRel.class);
        this.database = database;
    }

    Database database() {
        return database;
    }

    @Override
    public void register(RelOptPlanner planner) {
        new PushDownRules(this).addTo(planner);
    }
}
