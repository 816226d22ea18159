package dev.asterism.planner;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.storage.error.AsterismException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a query while a statement is planned, for a {@code PIVOT} whose columns depend on the data. */
public interface EarlyRows {
    /** For planning without an engine. */
    EarlyRows NONE = new EarlyRows() {
        @Override
        public List<List<@Nullable Object>> read(PhysicalPlan plan, Syntax statement) {
            throw AsterismException.unsupported("PIVOT without IN here");
        }

        @Override
        public boolean anyRead() {
            return false;
        }
    };

    /** The boxed values of a plan that takes the statement's parameters. */
    List<List<@Nullable Object>> read(PhysicalPlan plan, Syntax statement);

    /** Whether rows were read, so that the plan holds only for this snapshot. */
    boolean anyRead();
}
