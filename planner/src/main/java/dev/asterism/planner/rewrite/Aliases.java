package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Substitution;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a column itself in the place of a computed copy of it, so that the copy does not stand between joins. */
public final class Aliases {
    private final BitSet needed;
    private final Map<Integer, Expression> originals = new HashMap<>();
    private final List<Definition<Expression>> kept = new ArrayList<>();

    private Aliases(BitSet needed) {
        this.needed = needed;
    }

    /** Only the copies that are needed of the whole plan remain, at its top. If there are no others, it is that very plan. */
    public static PlanNode resolve(PlanNode plan, BitSet needed) {
        if (plan.inputs().stream().noneMatch(input -> Plans.anyNode(input, Aliases::copiesColumn))) {
            return plan;
        }
        Aliases aliases = new Aliases(needed);
        return ComputeNode.of(aliases.withoutCopies(plan), aliases.kept);
    }

    private static boolean copiesColumn(PlanNode node) {
        return node instanceof ComputeNode compute
                && compute.computed.stream().anyMatch(each -> each.value() instanceof Column);
    }

    private PlanNode withoutCopies(PlanNode written) {
        List<PlanNode> inputs =
                written.inputs().stream().map(this::withoutCopies).toList();
        PlanNode node =
                written.rebuild(inputs, Substitution.reading(expression -> Columns.replace(expression, originals)));
        if (!(node instanceof ComputeNode compute)) {
            return node;
        }
        List<Definition<Expression>> computed = new ArrayList<>();
        for (Definition<Expression> each : compute.computed) {
            if (each.value() instanceof Column) {
                originals.put(each.column().channel(), each.value());
                if (needed.get(each.column().channel())) {
                    kept.add(each);
                }
            } else {
                computed.add(each);
            }
        }
        return ComputeNode.of(compute.input(), computed);
    }
}
