package dev.asterism.planner.rule;

import dev.asterism.planner.logical.PlanNode;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptSchema;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/**
 * A rewrite of one kind of node. It keeps no state, so all statements share one instance. Users know it by the name of
 * its class.
 */
public abstract class Rule<N extends PlanNode> extends RelRule<Rule.Operand> {
    private final Class<N> kind;

    /** Marks a rule that fires even without the optional rules: it brings conditions to joins, or follows hints. */
    public interface Required {}

    /** A rule for the nodes of a kind that pass a quick test. */
    protected Rule(Class<N> kind, Predicate<N> test) {
        super(new Operand(node -> node.operand(kind).predicate(test).anyInputs(), null, Rule::noBuilder));
        this.kind = kind;
    }

    /**
     * A plan with the same rows, and with every column that is read above the node; null to leave the node as it is. The
     * result is offered to the rules in turn, so a rule must not go on changing its own results for ever.
     */
    protected abstract @Nullable PlanNode rewrite(N node, RulePlanner planner);

    /** Whether a node must wait until the rule has finished with all below it. Otherwise rules work downwards. */
    protected boolean worksUpwards() {
        return false;
    }

    public final String name() {
        return description;
    }

    @Override
    public final void onMatch(RelOptRuleCall call) {
        RulePlanner planner = (RulePlanner) call.getPlanner();
        PlanNode result = planner.offer(this, call.rel(0));
        if (result != null) {
            planner.planning().noteFired(this);
            call.transformTo(result);
        }
    }

    final @Nullable PlanNode tryOn(PlanNode node, RulePlanner planner) {
        return rewrite(kind.cast(node), planner);
    }

    private static RelBuilder noBuilder(RelOptCluster cluster, @Nullable RelOptSchema schema) {
        throw new UnsupportedOperationException("Calcite's builder makes none of our nodes");
    }

    /** Calcite's configuration of a rule, written by hand since ours differ only in the nodes that they match. */
    public record Operand(
            OperandTransform operandSupplier, @Nullable String description, RelBuilderFactory relBuilderFactory)
            implements RelRule.Config {
        @Override
        public RelOptRule toRule() {
            throw new UnsupportedOperationException("a rule is made by its constructor");
        }

        @Override
        public Operand withOperandSupplier(OperandTransform other) {
            return new Operand(other, description, relBuilderFactory);
        }

        @Override
        public Operand withDescription(@Nullable String other) {
            return new Operand(operandSupplier, other, relBuilderFactory);
        }

        @Override
        public Operand withRelBuilderFactory(RelBuilderFactory other) {
            return new Operand(operandSupplier, description, other);
        }
    }
}
