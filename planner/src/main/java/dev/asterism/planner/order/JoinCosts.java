package dev.asterism.planner.order;

import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.logical.JoinCondition;

/** What a hash join costs, in rows probed, and which of its sides to build. */
final class JoinCosts {
    private static final double BUILD_ROW = 3;
    private static final double OUTPUT_ROW = 1;
    /** A table of this many rows is built in less time than it takes to plan a query. */
    private static final double SMALL_DIMENSION = 20_000;
    /** A larger dimension may be this share of the fact table, which has to be scanned in any case. */
    private static final double DIMENSION_SHARE = 0.125;
    /** Nor may it be more than this many times the fact rows that reach it. */
    private static final double DIMENSION_EXCESS = 100;

    private JoinCosts() {}

    static double cost(Profile left, Profile right, JoinCondition condition, Profile result, boolean canSwap) {
        double built = canSwap ? Math.min(left.rows(), right.rows()) : right.rows();
        double probed = left.rows() + right.rows() - built;
        double comparisons = condition.keys().isEmpty() ? probed * built : probed;
        return built * BUILD_ROW + comparisons + result.rows() * OUTPUT_ROW;
    }

    /**
     * The smaller side is built. But a dimension is built even when the facts that reach it are guessed to be fewer: its
     * size is certain and theirs is not, and the facts then stream through one star.
     */
    static boolean buildsLeft(JoinKind kind, Profile left, Profile right, JoinCondition condition) {
        if (isDimension(right, left, condition)) {
            return false;
        }
        return left.rows() < right.rows() || (kind == JoinKind.INNER && isDimension(left, right, condition.swapped()));
    }

    private static boolean isDimension(Profile side, Profile facts, JoinCondition factsToSide) {
        double largest = Math.min(facts.scannedRows() * DIMENSION_SHARE, facts.rows() * DIMENSION_EXCESS);
        return !factsToSide.keys().isEmpty()
                && side.rows() <= Math.max(SMALL_DIMENSION, largest)
                && side.isUniqueOn(factsToSide.rightKeys())
                && (facts.scannedRows() >= side.scannedRows() || !facts.isUniqueOn(factsToSide.leftKeys()));
    }
}
