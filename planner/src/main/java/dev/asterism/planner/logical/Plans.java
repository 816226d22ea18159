package dev.asterism.planner.logical;

import dev.asterism.executor.evaluate.Evaluators;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Questions about whole trees. */
public final class Plans {
    private Plans() {}

    public static boolean anyNode(LogicalPlan plan, Predicate<LogicalPlan> test) {
        return test.test(plan) || plan.inputs().stream().anyMatch(input -> anyNode(input, test));
    }

    public static int size(LogicalPlan plan) {
        return 1 + plan.inputs().stream().mapToInt(Plans::size).sum();
    }

    /** What to call a plan in a message: the table that drives it. */
    public static String name(LogicalPlan plan) {
        if (plan instanceof ScanNode scan) {
            return scan.table().definition().name();
        }
        if (plan instanceof AttachedScanNode scan) {
            return scan.table().name().toString();
        }
        if (plan instanceof LookupNode lookup) {
            return name(lookup.scan());
        }
        return plan.inputs().isEmpty() ? "rows" : name(plan.inputs().get(0));
    }

    /** Applies a rule to each node, after its inputs. */
    public static LogicalPlan rewriteUp(LogicalPlan plan, UnaryOperator<LogicalPlan> rule) {
        return rule.apply(plan.mapInputs(input -> rewriteUp(input, rule)));
    }

    /** The ids of the columns that a tree reads from an enclosing query. */
    public static BitSet outerReferences(LogicalPlan plan) {
        BitSet outer = Columns.ids(plan.expressions());
        for (LogicalPlan input : plan.inputs()) {
            outer.andNot(input.outputIds());
        }
        for (LogicalPlan input : plan.inputs()) {
            outer.or(outerReferences(input));
        }
        return outer;
    }

    public static boolean isVolatile(LogicalPlan plan) {
        return anyNode(plan, node -> node.expressions().stream().anyMatch(Evaluators::isVolatile));
    }

    /** Whether a tree reads the work table of a recursion that is not within it. */
    public static boolean readsOuterWorkTable(LogicalPlan plan) {
        return anyNode(
                plan,
                node -> node instanceof WorkTableNode table
                        && !anyNode(
                                plan,
                                other -> other instanceof RecursionNode recursion && recursion.id() == table.id()));
    }
}
