package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A fact input joined to each of its arms. */
public record StarNode(LogicalPlan fact, List<Arm> arms) implements LogicalPlan {
    /** An inner, left, semi or anti join on keys alone, with the fact on their left. */
    public record Arm(String name, JoinKind kind, LogicalPlan plan, List<JoinCondition.Key> keys) {
        public List<Column> output() {
            return kind == JoinKind.INNER || kind == JoinKind.LEFT ? plan.output() : List.of();
        }

        public Arm withPlan(LogicalPlan other) {
            return new Arm(name, kind, other, keys);
        }
    }

    @Override
    public List<Column> output() {
        return Stream.concat(fact.output().stream(), arms.stream().flatMap(arm -> arm.output().stream()))
                .toList();
    }

    @Override
    public List<LogicalPlan> inputs() {
        return Stream.concat(Stream.of(fact), arms.stream().map(Arm::plan)).toList();
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        List<Arm> rebuilt = new ArrayList<>();
        for (Arm arm : arms) {
            List<JoinCondition.Key> keys = arm.keys().stream()
                    .map(key -> new JoinCondition.Key(
                            substitution.read(key.left()), substitution.read(key.right()), key.nullsMatch()))
                    .toList();
            rebuilt.add(new Arm(arm.name(), arm.kind(), inputs.get(1 + rebuilt.size()), keys));
        }
        return new StarNode(inputs.get(0), rebuilt);
    }
}
