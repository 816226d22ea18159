package dev.asterism.planner.translate;

import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexExecutor;
import org.apache.calcite.rex.RexNode;

/**
 * Keeps Calcite from evaluating anything. Its own executor wraps integers and drops microseconds, so constants are
 * folded later, by the same evaluators that run the query.
 */
public final class InertRexExecutor implements RexExecutor {
    @Override
    public void reduce(RexBuilder builder, List<RexNode> constants, List<RexNode> reduced) {
        reduced.addAll(constants);
    }
}
