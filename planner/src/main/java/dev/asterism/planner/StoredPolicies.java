package dev.asterism.planner;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.bind.Binding;
import dev.asterism.planner.bind.Namespace;
import dev.asterism.planner.bind.Parameters;
import dev.asterism.planner.bind.PolicyBinder;
import dev.asterism.planner.optimize.Optimizer;
import dev.asterism.planner.rule.OptimizerOptions;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.planner.syntax.LiftedLiterals;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.privilege.Policy;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Binds the conditions of one table's policies, apart from any statement that obeys them. */
public final class StoredPolicies {
    private static final OptimizerOptions OPTIONS =
            new OptimizerOptions(Set.of(), true, false, List.of(), Hints.NONE, null);

    private final StoredTable table;
    private final PlanningContext context;
    private final ZoneId zone;

    public StoredPolicies(TableDefinition table, PlanningContext context, ZoneId zone) {
        this.table = new StoredTable(table, context.snapshot().data(table.id()));
        this.context = context;
        this.zone = zone;
    }

    /** Checks a condition, and gives what is stored of it. */
    public Policy.Condition define(String sql) {
        return restated(define(sql, context.authority().forDefinition()));
    }

    private Policy.Condition define(String sql, Authority authority) {
        return bound(authority, (conditions, binding) -> conditions.define(table, sql, zone, binding));
    }

    /** The same condition in today's names, and with each table's schema. It stays as it is if no such text means the same. */
    public Policy.Condition restated(Policy.Condition condition) {
        for (String sql : bound(
                Authority.UNRESTRICTED, (conditions, binding) -> conditions.textsForToday(table, condition, binding))) {
            try {
                Policy.Condition other = define(sql, Authority.UNRESTRICTED);
                if (meaning(other).equals(meaning(condition))) {
                    return other.sql().equals(condition.sql()) ? condition : other;
                }
            } catch (AsterismException failure) {
                StoredQueries.requireAboutText(failure);
            }
        }
        return condition;
    }

    private PhysicalPlan meaning(Policy.Condition condition) {
        return bound(
                Authority.UNRESTRICTED,
                (conditions, binding) -> Optimizer.optimize(conditions.violations(table, condition, binding), OPTIONS)
                        .plan());
    }

    private <T> T bound(Authority authority, BiFunction<PolicyBinder, Binding, T> work) {
        return Planner.withinStack(() -> {
            Namespace namespace = Planner.namespace(context, authority);
            return work.apply(
                    namespace.security().conditions(),
                    new Binding(namespace, Parameters.none(), LiftedLiterals.none(), true));
        });
    }
}
