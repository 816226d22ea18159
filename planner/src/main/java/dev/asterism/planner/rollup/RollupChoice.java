package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.snapshot.TableData;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rollups that one statement may use, and a record of what its plan came to rely on. One thread uses it, once. */
public final class RollupChoice {
    /** Where rollups come from. */
    public interface Offer {
        List<Rollup> rollups();

        /** A rollup's rows, for estimates. It throws a {@link Mismatch} if they cannot be used now. */
        TableData rows(Rollup rollup);
    }

    /**
     * That a plan reads a rollup.
     *
     * @param readsFragile whether it reads a measure that {@link Measure#isFragile}
     */
    public record Use(Rollup rollup, boolean readsFragile) {}

    /**
     * What a plan relies on.
     *
     * @param tests conditions on the statement's parameters, and whether each held for the values that it was planned with
     */
    public record Reliance(List<Use> uses, Map<Expression, Boolean> tests) {
        public static final Reliance NONE = new Reliance(List.of(), Map.of());

        /** Whether the plan is right for these values, and the one that they would get. */
        public boolean suits(List<@Nullable Object> values) {
            return tests.isEmpty()
                    || tests.entrySet().stream().allMatch(test -> holds(test.getKey(), values) == test.getValue());
        }
    }

    private final Offer offer;
    private final List<@Nullable Object> values;
    private final List<Use> uses = new ArrayList<>();
    private final Map<Expression, Boolean> tests = new LinkedHashMap<>();

    public RollupChoice(Offer offer, List<@Nullable Object> values) {
        this.offer = offer;
        this.values = values;
    }

    public Offer offer() {
        return offer;
    }

    public void noteUse(Use use) {
        uses.add(use);
    }

    public List<Use> uses() {
        return List.copyOf(uses);
    }

    public Reliance reliance() {
        return new Reliance(uses(), Map.copyOf(tests));
    }

    /** Whether a condition that reads no column is known to be true. The plan serves only values that give the same answer. */
    boolean holds(Expression condition) {
        return tests.computeIfAbsent(condition, same -> holds(condition, values));
    }

    private static boolean holds(Expression condition, List<@Nullable Object> values) {
        return Simplifier.simplify(given(condition, values)).equals(Terms.TRUE);
    }

    private static Expression given(Expression expression, List<@Nullable Object> values) {
        return expression instanceof Parameter parameter
                ? new Literal(values.get(parameter.index()), parameter.type())
                : expression.withOperands(expression.operands().stream()
                        .map(operand -> given(operand, values))
                        .toList());
    }
}
