package dev.asterism.planner.logical;

import java.util.ArrayList;
import java.util.List;

/** The plans of one statement whose rows are computed once. Each reads only those with lower ids. */
public final class SharedPlans {
    private final List<PlanNode> plans = new ArrayList<>();

    /** Registers a plan that reads nothing outside itself, and returns its id. */
    public int add(PlanNode plan) {
        plans.add(plan);
        return plans.size() - 1;
    }

    /** The same plans, which an optimizer may replace without touching these. */
    public SharedPlans copy() {
        SharedPlans copy = new SharedPlans();
        copy.plans.addAll(plans);
        return copy;
    }

    public int count() {
        return plans.size();
    }

    public PlanNode get(int id) {
        return plans.get(id);
    }

    public void replace(int id, PlanNode plan) {
        plans.set(id, plan);
    }
}
