package dev.asterism.planner.order;

import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Orders each region of joins: greedily, smallest result first, until few parts are left, and then exhaustively. */
public final class JoinOrder {
    /** The exhaustive search looks at up to 3 to the power of this many pairs. */
    private static final int MOST_PARTS_SEARCHED = 8;

    /** The greedy search holds a join for each pair of up to this many. */
    private static final int MOST_PARTS_PAIRED = 100;

    private final Estimator estimator;

    public JoinOrder(Estimator estimator) {
        this.estimator = estimator;
    }

    public PlanNode apply(PlanNode plan) {
        if (JoinGraph.isReorderable(plan)) {
            JoinGraph graph = new JoinGraph(plan, this::apply);
            JoinTreeBuilder builder = new JoinTreeBuilder(graph, estimator);
            List<JoinTree> parts = IntStream.range(0, graph.relations().size())
                    .mapToObj(builder::leaf)
                    .toList();
            return cheapest(mergeGreedily(mergeInOrder(parts, builder), builder), builder)
                    .plan();
        }
        PlanNode ordered = plan.mapInputs(this::apply);
        return ordered instanceof JoinNode join
                        && join.kind == JoinKind.FULL
                        && estimator.of(join.left()).rows()
                                < estimator.of(join.right()).rows()
                ? join.swapped()
                : ordered;
    }

    /** Of very many parts, joins the first in the order written. */
    private static List<JoinTree> mergeInOrder(List<JoinTree> leaves, JoinTreeBuilder builder) {
        List<JoinTree> parts = new ArrayList<>(leaves);
        for (int first = 0; first < parts.size() && parts.size() > MOST_PARTS_PAIRED; first++) {
            int next = first + 1;
            while (next < parts.size() && parts.size() > MOST_PARTS_PAIRED) {
                JoinTree joined = builder.belongTogether(parts.get(first), parts.get(next))
                        ? builder.join(parts.get(first), parts.get(next))
                        : null;
                if (joined == null) {
                    next++;
                } else {
                    parts.set(first, joined);
                    parts.remove(next);
                    next = first + 1;
                }
            }
        }
        return parts;
    }

    private static List<JoinTree> mergeGreedily(List<JoinTree> leaves, JoinTreeBuilder builder) {
        if (leaves.size() <= MOST_PARTS_SEARCHED) {
            return leaves;
        }
        List<JoinTree> parts = new ArrayList<>();
        List<JoinTree> candidates = new ArrayList<>();
        leaves.forEach(leaf -> addPart(leaf, parts, candidates, builder));
        while (parts.size() > MOST_PARTS_SEARCHED) {
            JoinTree best = Collections.min(
                    candidates,
                    Comparator.comparingDouble((JoinTree tree) -> tree.profile().rows())
                            .thenComparingDouble(JoinTree::cost));
            parts.removeIf(part -> part.relations().intersects(best.relations()));
            candidates.removeIf(candidate -> candidate.relations().intersects(best.relations()));
            addPart(best, parts, candidates, builder);
        }
        return parts;
    }

    private static void addPart(
            JoinTree part, List<JoinTree> parts, List<JoinTree> candidates, JoinTreeBuilder builder) {
        for (JoinTree other : parts) {
            JoinTree joined = builder.join(other, part);
            if (joined != null) {
                candidates.add(joined);
            }
        }
        parts.add(part);
    }

    /** Dynamic programming over the subsets of the parts, each a mask of bits. */
    private static JoinTree cheapest(List<JoinTree> parts, JoinTreeBuilder builder) {
        @Nullable JoinTree[] best = new JoinTree[1 << parts.size()];
        for (int part = 0; part < parts.size(); part++) {
            best[1 << part] = parts.get(part);
        }
        for (int set = 1; set < best.length; set++) {
            int rest = set - Integer.lowestOneBit(set);
            for (int second = rest; second > 0; second = (second - 1) & rest) {
                JoinTree left = best[set - second];
                JoinTree right = best[second];
                JoinTree known = best[set];
                if (left == null || right == null || (known != null && left.cost() + right.cost() >= known.cost())) {
                    continue;
                }
                JoinTree joined = builder.join(left, right);
                if (joined != null && (known == null || joined.cost() < known.cost())) {
                    best[set] = joined;
                }
            }
        }
        return Objects.requireNonNull(best[best.length - 1]);
    }
}
