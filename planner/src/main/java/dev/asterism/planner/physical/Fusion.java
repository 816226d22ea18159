package dev.asterism.planner.physical;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.FileRead;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.scalar.Terms;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds physical nodes, merging each into its input where the executor can do both at once. */
final class Fusion {
    private Fusion() {}

    static PhysicalPlan filter(PhysicalPlan input, Expression condition) {
        if (input instanceof ScanExec scan) {
            return new ScanExec(scan.tableId(), scan.tableName(), scan.columns(), both(scan.filter(), condition));
        } else if (input instanceof StarJoinExec star
                && star.aggregation() == null
                && !Evaluators.isVolatile(condition)) {
            return new StarJoinExec(star.fact(), star.arms(), both(star.filter(), condition), null);
        } else if (input instanceof ExternalScanExec scan && scan.attached() != null) {
            return new FilterExec(new ExternalScanExec(AttachedFilters.push(scan.attached(), condition)), condition);
        } else if (input instanceof ExternalScanExec scan && scan.files() != null) {
            FileRead read = new FileRead(scan.files().columns(), condition);
            return new FilterExec(new ExternalScanExec(scan.source(), scan.types(), null, read), condition);
        } else if (input instanceof WindowExec window) {
            return new FilterExec(withPlaces(window, condition), condition);
        } else if (input instanceof FilterExec filter) {
            return new FilterExec(filter.input(), both(filter.condition(), condition));
        }
        return new FilterExec(input, condition);
    }

    /** Tells a window that only ranks how many places a condition such as {@code row_number() <= 3} keeps. */
    private static WindowExec withPlaces(WindowExec window, Expression condition) {
        List<String> functions =
                window.calls().stream().map(call -> call.call().function()).toList();
        int firstCall = window.input().types().size();
        if (window.order().isEmpty() || !Set.of("row_number", "rank").containsAll(functions)) {
            return window;
        }
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            if (!Terms.isHarmless(conjunct)) {
                break;
            } else if (conjunct instanceof Comparison bound
                    && Set.of(Relation.LESS, Relation.LESS_OR_EQUAL, Relation.EQUAL)
                            .contains(bound.relation())
                    && bound.left() instanceof Column place
                    && place.channel() >= firstCall
                    && bound.right().type().kind().isInteger()
                    && Terms.isConstant(bound.right())) {
                return new WindowExec(
                        window.input(), window.partitionChannels(), window.order(), window.calls(), bound.right());
            }
        }
        return window;
    }

    static PhysicalPlan project(PhysicalPlan input, List<Expression> expressions) {
        if (input instanceof ProjectExec below
                && (isSelection(below.expressions()) || isDistinctSelection(expressions))) {
            return project(below.input(), inlining(below).read(expressions));
        }
        if (input instanceof ParameterizedLookupExec lookup && isSelection(expressions)) {
            return lookup.withProjections(expressions.stream()
                    .map(column -> lookup.projections().get(((Column) column).channel()))
                    .toList());
        }
        boolean identity = expressions.size() == input.types().size()
                && IntStream.range(0, expressions.size())
                        .allMatch(i -> expressions.get(i) instanceof Column column && column.channel() == i);
        return identity ? input : new ProjectExec(input, List.copyOf(expressions));
    }

    static PhysicalPlan aggregate(PhysicalPlan input, Aggregation aggregation) {
        if (input instanceof ProjectExec below
                && below.expressions().stream().noneMatch(Evaluators::isVolatile)
                && !(below.input() instanceof ProjectExec)) {
            Substitution inlining = inlining(below);
            List<AggregateCall> calls =
                    aggregation.calls().stream().map(inlining::read).toList();
            return aggregate(
                    below.input(),
                    new Aggregation(inlining.read(aggregation.keys()), aggregation.groupingSets(), calls));
        } else if (input instanceof StarJoinExec star && star.aggregation() == null) {
            return new StarJoinExec(star.fact(), star.arms(), star.filter(), aggregation);
        }
        return new AggregateExec(input, aggregation);
    }

    static Substitution inlining(ProjectExec project) {
        return Substitution.byPosition(project.expressions());
    }

    private static boolean isSelection(List<Expression> expressions) {
        return expressions.stream().allMatch(Column.class::isInstance);
    }

    /** Inlining into this evaluates nothing twice. */
    private static boolean isDistinctSelection(List<Expression> expressions) {
        return isSelection(expressions) && new HashSet<>(expressions).size() == expressions.size();
    }

    private static Expression both(@Nullable Expression first, Expression second) {
        return Terms.and(Columns.concat(Expressions.conjuncts(first), Expressions.conjuncts(second)));
    }
}
