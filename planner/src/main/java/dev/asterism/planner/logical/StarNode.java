package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A fact input joined to each of its arms. */
public final class StarNode extends PlanNode {
    private final List<Arm> arms;

    public StarNode(PlanNode fact, List<Arm> arms) {
        super(Stream.concat(Stream.of(fact), arms.stream().map(Arm::plan)).toList());
        this.arms = arms;
    }

    /** An inner, left, semi or anti join on keys alone, with the fact on their left. */
    public record Arm(String name, JoinKind kind, PlanNode plan, List<JoinCondition.Key> keys) {
        public List<Column> output() {
            return kind == JoinKind.INNER || kind == JoinKind.LEFT ? plan.output() : List.of();
        }

        public JoinCondition condition() {
            return new JoinCondition(keys, List.of());
        }

        public Arm withPlan(PlanNode other) {
            return new Arm(name, kind, other, keys);
        }
    }

    public PlanNode fact() {
        return input();
    }

    public List<Arm> arms() {
        return IntStream.range(0, arms.size())
                .mapToObj(i -> arms.get(i).withPlan(input(1 + i)))
                .toList();
    }

    @Override
    public List<Column> output() {
        return Stream.concat(fact().output().stream(), arms().stream().flatMap(arm -> arm.output().stream()))
                .toList();
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        List<Arm> rebuilt = new ArrayList<>();
        for (Arm arm : arms) {
            rebuilt.add(
                    new Arm(arm.name(), arm.kind(), inputs.get(1 + rebuilt.size()), substitution.readKeys(arm.keys())));
        }
        return new StarNode(inputs.get(0), rebuilt);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
