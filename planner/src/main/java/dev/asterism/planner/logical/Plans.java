package dev.asterism.planner.logical;

import java.util.BitSet;
import java.util.function.Predicate;

/** Questions about whole trees. */
public final class Plans {
    private Plans() {}

    public static boolean anyNode(PlanNode plan, Predicate<PlanNode> test) {
        if (test.test(plan)) {
            return true;
        }
        for (PlanNode input : plan.inputs()) {
            if (anyNode(input, test)) {
                return true;
            }
        }
        return false;
    }

    public static int size(PlanNode plan) {
        return 1 + plan.inputs().stream().mapToInt(Plans::size).sum();
    }

    /** What to call a plan in a message: the table that drives it. */
    public static String name(PlanNode plan) {
        if (plan instanceof ScanNode scan) {
            return scan.table.definition().name();
        }
        if (plan instanceof AttachedScanNode scan) {
            return scan.table.name().toString();
        }
        if (plan instanceof LookupNode lookup) {
            return name(lookup.scan);
        }
        return plan.inputs().isEmpty() ? "rows" : name(plan.input());
    }

    /** The ids of the columns that a tree reads from an enclosing query. */
    public static BitSet outerReferences(PlanNode plan) {
        BitSet outer = Columns.ids(plan.expressions());
        for (PlanNode input : plan.inputs()) {
            outer.andNot(input.outputIds());
        }
        for (PlanNode input : plan.inputs()) {
            outer.or(outerReferences(input));
        }
        return outer;
    }

    public static boolean readsOuterRow(Projection rows) {
        return !outerReferences(rows.plan()).isEmpty()
                || !Columns.contains(rows.plan().outputIds(), Columns.ids(rows.fields()));
    }

    public static boolean isVolatile(PlanNode plan) {
        return anyNode(plan, PlanNode::isVolatile);
    }

    public static boolean readsWorkTable(PlanNode plan, int tableId) {
        return anyNode(plan, node -> node instanceof WorkTableNode table && table.tableId == tableId);
    }

    /** Whether a tree reads the work table of a recursion that is not within it. */
    public static boolean readsOuterWorkTable(PlanNode plan) {
        return anyNode(
                plan,
                node -> node instanceof WorkTableNode table
                        && !anyNode(
                                plan,
                                other -> other instanceof RecursionNode recursion
                                        && recursion.tableId == table.tableId));
    }
}
