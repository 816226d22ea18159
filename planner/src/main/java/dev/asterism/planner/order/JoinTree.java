package dev.asterism.planner.order;

import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.PlanNode;
import java.util.BitSet;

/**
 * One way to join a set of a graph's relations.
 *
 * @param neighbours the relations that an equality ties to one of these
 * @param driver the relation whose rows stream through all the probes
 */
record JoinTree(
        PlanNode plan, BitSet relations, BitSet columns, BitSet neighbours, int driver, Profile profile, double cost) {
    /** Whether no equality leads out of the set, so that nothing is lost by joining it without one. */
    boolean isClosed() {
        return Columns.contains(relations, neighbours);
    }
}
