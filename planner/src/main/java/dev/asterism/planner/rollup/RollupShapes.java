package dev.asterism.planner.rollup;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the {@link RollupShape} of a query, or fails with the {@link Mismatch} that keeps it from having one. */
public final class RollupShapes {
    private final JoinedRows rows;
    private final List<RollupShape.Source> columns = new ArrayList<>();
    private final Map<Integer, Expression> channels = new HashMap<>();
    private final Substitution renumbering;
    private final BitSet notNull = new BitSet();

    private RollupShapes(AggregateNode aggregate) {
        rows = new JoinedRows(aggregate);
        renumbering = Substitution.reading(expression -> Columns.replace(rows.inline(expression), channels));
        for (int table = 0; table < rows.parts.size(); table++) {
            JoinedRows.Part part = rows.parts.get(table);
            if (!(part.rows() instanceof ScanNode scan) || !part.scans(scan.table.id())) {
                throw new Mismatch("it reads more than stored tables in inner and left joins");
            }
            for (Definition<ColumnDefinition> column : scan.columns) {
                if (column.value().id() < 0) {
                    throw new Mismatch("it depends on where rows are stored, as a sample does");
                }
                notNull.set(columns.size(), part.isInner() && !column.value().nullable());
                channels.put(
                        column.column().channel(),
                        new Column(columns.size(), column.column().type()));
                columns.add(new RollupShape.Source(table, column.value()));
            }
        }
    }

    /** The shape of a simplified plan, which may filter, compute and sort above its one aggregate. */
    public static RollupShape ofView(PlanNode plan) {
        PlanNode node = plan;
        while (node instanceof FilterNode
                || node instanceof ComputeNode
                || node instanceof SortNode
                || node instanceof WindowNode) {
            node = node.input();
        }
        if (!(node instanceof AggregateNode aggregate)) {
            throw new Mismatch(
                    Plans.anyNode(plan, AggregateNode.class::isInstance)
                            ? "it combines an aggregate with other rows"
                            : "it has no aggregate");
        }
        RollupShape shape = new RollupShapes(aggregate).of(aggregate, condition -> true);
        requireStable(shape.expressions());
        List<Expression> keys = Stream.concat(shape.keys().stream(), spellings(shape.keys()))
                .distinct()
                .toList();
        List<Measure> measures = Stream.concat(shape.measures().stream(), Damage.witnesses(shape))
                .distinct()
                .toList();
        return new RollupShape(shape.tables(), shape.columns(), shape.conditions(), keys, measures, shape.notNull());
    }

    /** The least that answers an aggregate whatever its conditions compare with: it groups by their columns too. */
    public static RollupShape wantedBy(AggregateNode aggregate) {
        RollupShapes shapes = new RollupShapes(aggregate);
        RollupShape shape = shapes.of(aggregate, shapes::isLink);
        requireStable(shape.expressions());
        return shape;
    }

    private boolean isLink(Expression condition) {
        return condition instanceof Comparison comparison
                && comparison.relation() == Relation.EQUAL
                && comparison.left() instanceof Column left
                && comparison.right() instanceof Column right
                && columns.get(left.channel()).table()
                        != columns.get(right.channel()).table();
    }

    /** The time zone is the one thing besides its tables that a rollup may depend on, since it keeps to one. */
    public static void requireStable(Stream<Expression> expressions) {
        expressions.forEach(expression -> {
            if (Evaluators.isVolatile(expression) || Evaluators.readsSession(expression)) {
                throw new Mismatch("it depends on the time, the session or chance");
            }
        });
    }

    private RollupShape of(AggregateNode aggregate, Predicate<Expression> isKept) {
        Set<Expression> keys = new LinkedHashSet<>(renumbering.read(Definition.values(aggregate.keys)));
        List<Expression> conditions = new ArrayList<>();
        for (Expression condition : renumbering.read(rows.conditions)) {
            if (isKept.test(condition)) {
                conditions.add(condition);
            } else {
                addSubjects(condition, keys);
            }
        }
        Set<Measure> measures = new LinkedHashSet<>(List.of(Measure.ROWS));
        Formulas formulas = new Formulas(
                measure -> {
                    measures.add(measure);
                    return new Column(0, measure.type());
                },
                notNull,
                false);
        for (Definition<AggregateCall> each : aggregate.calls) {
            AggregateCall call = renumbering.read(each.value());
            if (Formulas.takesDistinctValues(call)) {
                keys.addAll(Formulas.arguments(call));
            } else {
                formulas.of(call);
            }
        }
        keys.removeIf(key -> Columns.ids(key).isEmpty());
        RollupShape shape = new RollupShape(
                rows.parts.stream().map(this::table).toList(),
                List.copyOf(columns),
                List.copyOf(conditions),
                List.copyOf(keys),
                List.copyOf(measures),
                notNull);
        shape.linksFrom(0);
        return shape;
    }

    /** Further keys that keep apart such equal values as 1.0 and 1.00, so that all rows of a group have the very same keys. */
    private static Stream<Expression> spellings(List<Expression> keys) {
        return keys.stream()
                .filter(key -> !KeyForm.equalMeansSame(key.type()))
                .map(key -> Terms.cast(key, DataType.VARCHAR));
    }

    /** Adds what a condition tests: the largest parts of it that are not conditions and hold no parameter. */
    private static void addSubjects(Expression expression, Set<Expression> subjects) {
        if (expression instanceof Expression.Condition || Evaluators.readsSession(expression)) {
            expression.operands().forEach(operand -> addSubjects(operand, subjects));
        } else {
            subjects.add(
                    expression instanceof Cast cast
                                    && !Evaluators.canFail(cast)
                                    && cast.type().kind() != TypeKind.DATE
                            ? cast.operand()
                            : expression);
        }
    }

    private RollupShape.Table table(JoinedRows.Part part) {
        ScanNode scan = (ScanNode) part.rows();
        Reference reference = Reference.to(scan, part.isInner() ? rows.conditions : part.on(), rows.parts);
        return new RollupShape.Table(
                scan.table.definition(),
                !part.isInner(),
                renumbering.read(part.on()),
                reference == null ? null : reference.rewritten(renumbering));
    }
}
