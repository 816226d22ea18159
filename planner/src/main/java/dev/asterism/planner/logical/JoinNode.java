package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A join on the AND of its conditions, in which the right input is the one that is built. The {@code RIGHT} kinds appear
 * only once the order of joins is chosen.
 */
public final class JoinNode extends PlanNode {
    public final JoinKind kind;
    public final List<Expression> conditions;

    /** The column that a {@code MARK} or {@code EXISTS} join adds. */
    public final @Nullable Column mark;

    public JoinNode(JoinKind kind, PlanNode left, PlanNode right, List<Expression> conditions, @Nullable Column mark) {
        super(List.of(left, right));
        this.kind = kind;
        this.conditions = conditions;
        this.mark = mark;
    }

    public JoinNode(JoinKind kind, PlanNode left, PlanNode right, List<Expression> conditions) {
        this(kind, left, right, conditions, null);
    }

    public JoinNode with(PlanNode newLeft, PlanNode newRight, List<Expression> newConditions) {
        return new JoinNode(kind, newLeft, newRight, newConditions, mark);
    }

    public JoinNode on(List<Expression> newConditions) {
        return with(left(), right(), newConditions);
    }

    public PlanNode left() {
        return input(0);
    }

    public PlanNode right() {
        return input(1);
    }

    /** The same rows with the sides exchanged, for any kind without a mark. */
    public JoinNode swapped() {
        return new JoinNode(mirror(kind), right(), left(), conditions);
    }

    /** The kind that gives the same rows once the sides are exchanged. */
    public static JoinKind mirror(JoinKind kind) {
        return switch (kind) {
            case INNER, FULL -> kind;
            case LEFT -> JoinKind.RIGHT;
            case RIGHT -> JoinKind.LEFT;
            case SEMI -> JoinKind.RIGHT_SEMI;
            case RIGHT_SEMI -> JoinKind.SEMI;
            case ANTI -> JoinKind.RIGHT_ANTI;
            case RIGHT_ANTI -> JoinKind.ANTI;
            case MARK, EXISTS -> throw new IllegalStateException("a " + kind + " join has no mirror image");
        };
    }

    public JoinCondition split() {
        return JoinCondition.of(conditions, left().outputIds(), right().outputIds());
    }

    @Override
    public List<Column> output() {
        List<Column> output = new ArrayList<>();
        addOutput(this, output);
        return output;
    }

    /** One list for a whole tree of joins, since a list for each would cost the square of their number. */
    private static void addOutput(PlanNode plan, List<Column> output) {
        if (!(plan instanceof JoinNode join)) {
            output.addAll(plan.output());
            return;
        }
        if (join.kind != JoinKind.RIGHT_SEMI && join.kind != JoinKind.RIGHT_ANTI) {
            addOutput(join.left(), output);
        }
        switch (join.kind) {
            case INNER, LEFT, RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI -> addOutput(join.right(), output);
            case MARK, EXISTS -> output.add(Objects.requireNonNull(join.mark));
            case SEMI, ANTI -> {}
        }
    }

    @Override
    public List<Expression> expressions() {
        return conditions;
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new JoinNode(
                kind,
                inputs.get(0),
                inputs.get(1),
                substitution.read(conditions),
                mark == null ? null : substitution.define(mark));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
