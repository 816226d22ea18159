package dev.asterism.planner.rule;

import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.StatementPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the rules share while one statement is planned, and what they report. */
public final class Planning {
    public final OptimizerOptions options;
    public final ColumnIds ids;
    public final Estimator estimator;
    private final Set<Object> done = new HashSet<>();
    private final Set<String> fired = new LinkedHashSet<>();
    private final List<String> notes = new ArrayList<>();
    private final Set<Expression> constants = new LinkedHashSet<>();

    public Planning(StatementPlan plan, OptimizerOptions options) {
        this.options = options;
        this.ids = plan.ids();
        this.estimator = new Estimator(plan.shared(), options.parameterEstimates(), options.columnStatistics());
    }

    /** True only the first time for equal things. It ends a rule that cannot tell its own work from the plan. */
    public boolean isNew(Object work) {
        return done.add(work);
    }

    /** Adds a line for people to {@code EXPLAIN}. */
    public void note(String line) {
        notes.add(line);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    void noteFired(Rule<?> rule) {
        fired.add(rule.name());
    }

    /** The names of the rules that changed the plan, in the order in which each first did. */
    public List<String> firedRules() {
        return List.copyOf(fired);
    }

    /** Has a constant evaluated before the plan runs, so that it fails whatever the rows are. */
    public void evaluateFirst(Expression constant) {
        constants.add(constant);
    }

    public List<Expression> constants() {
        return List.copyOf(constants);
    }
}
