package dev.asterism.planner.estimate;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Guesses the result of a join, taking the smaller set of keys to lie within the larger. */
final class JoinEstimator {
    /** An anti join is written because some rows are expected to have no match. */
    private static final double FEWEST_UNMATCHED = 0.1;

    private record Sources(ValueProfile.Source left, ValueProfile.Source right) {}

    private JoinEstimator() {}

    static Profile apply(JoinKind kind, Profile left, Profile right, JoinCondition condition, FilterEstimator filters) {
        Watch.step();
        double keySpace = keySpace(left, right, condition);
        Profile pairs = new Profile(
                left.rows() * right.rows() / keySpace,
                left.scannedRows(),
                Profile.either(left.columns(), right.columns()));
        double residual = filters.apply(pairs, condition.residual()).rows() / pairs.rows();
        double matches = pairs.rows() * residual;
        double keysFound = Math.min(1, right.combinations(condition.rightKeys()) / keySpace);
        double leftMatched = keysFound * Math.min(1, matches / (left.rows() * keysFound));
        return switch (kind) {
            case INNER ->
                new Profile(
                                matches,
                                left.scannedRows(),
                                Profile.either(left.thinned(leftMatched).columns(), right.columns()))
                        .with(sharedKeys(left, right, condition)::get);
            case LEFT -> new Profile(Math.max(matches, left.rows()), left.scannedRows(), pairs.columns());
            case FULL ->
                new Profile(
                        Math.max(matches, Math.max(left.rows(), right.rows())), left.scannedRows(), pairs.columns());
            case SEMI -> left.thinned(leftMatched).with(sharedKeys(left, right, condition)::get);
            case ANTI -> left.thinned(Math.max(FEWEST_UNMATCHED, 1 - leftMatched));
            case MARK, EXISTS -> left;
            case RIGHT, RIGHT_SEMI, RIGHT_ANTI ->
                apply(JoinNode.mirror(kind), right, left, condition.swapped(), filters);
        };
    }

    /**
     * One over the chance that two rows have equal keys. Several keys between the same two tables are seldom
     * independent: together they usually name a row of the smaller table.
     */
    private static double keySpace(Profile left, Profile right, JoinCondition condition) {
        Map<Sources, Double> spaces = new LinkedHashMap<>();
        for (JoinCondition.Key key : condition.keys()) {
            ValueProfile first = left.of(key.left());
            ValueProfile second = right.of(key.right());
            double space =
                    Math.max(Math.max(first.distinct(), second.distinct()), Math.min(first.domain(), second.domain()));
            double smallerTable =
                    Math.min(first.source().rows(), second.source().rows());
            spaces.merge(
                    new Sources(first.source(), second.source()),
                    space,
                    (a, b) -> Math.max(Math.max(a, b), Math.min(a * b, smallerTable)));
        }
        return spaces.values().stream().reduce(1.0, (a, b) -> a * b);
    }

    /** After the join, a key has only the values that both sides had. */
    private static Map<Integer, ValueProfile> sharedKeys(Profile left, Profile right, JoinCondition condition) {
        Map<Integer, ValueProfile> shared = new HashMap<>();
        for (JoinCondition.Key key : condition.keys()) {
            if (key.left() instanceof Column first && key.right() instanceof Column second) {
                ValueProfile leftValues = left.of(first);
                ValueProfile rightValues = right.of(second);
                shared.put(first.channel(), leftValues.atMost(rightValues.distinct()));
                shared.put(second.channel(), rightValues.atMost(leftValues.distinct()));
            }
        }
        return shared;
    }
}
