package dev.asterism.planner.translate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import dev.asterism.planner.algebra.CommonTable;
import dev.asterism.planner.algebra.Recursion;
import dev.asterism.planner.algebra.Series;
import dev.asterism.planner.algebra.WorkTable;
import dev.asterism.planner.decorrelate.DependentJoins;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.ExternalScanNode;
import dev.asterism.planner.logical.FileScanNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SeriesNode;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.SharedScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.logical.WorkTableNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.schema.FileRelation;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.schema.SystemTable;
import dev.asterism.planner.type.TypeMapping;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads one statement's tree into a logical plan that has no subqueries and no correlation.
 *
 * <p>A projection leaves no node behind: its expressions are written out where they are used. Views and derived tables
 * therefore vanish, and the joins within them meet the joins around them.
 */
public final class RelationTranslator {
    /** A common table of more nodes than this is shared, so that a chain of them cannot double the plan at each link. */
    private static final int LARGEST_REPEATED_PLAN = 24;

    private final ColumnIds ids;
    private final SharedPlans shared;
    private final boolean optionalRules;
    private final Map<CorrelationId, List<Expression>> outerRows = new HashMap<>();
    private final Map<Integer, Projection> commonTables = new HashMap<>();

    public RelationTranslator(ColumnIds ids, SharedPlans shared, boolean optionalRules) {
        this.ids = ids;
        this.shared = shared;
        this.optionalRules = optionalRules;
    }

    /** The fields have the types of the relation's row, and none is volatile. */
    public Projection relation(RelNode rel) {
        Projection rows = translate(rel);
        List<DataType> types = TypeMapping.fieldTypes(rel.getRowType());
        return new Projection(rows.plan(), ExpressionTranslator.castEach(rows.fields(), types));
    }

    private Projection translate(RelNode rel) {
        if (rel instanceof TableScan scan) {
            return Projection.of(scan(scan));
        } else if (rel instanceof Project project) {
            return project(project);
        } else if (rel instanceof Filter filter) {
            Projection input = relation(filter.getInput());
            bind(filter.getVariablesSet(), input.fields());
            return input.withPlan(filter(input, filter.getCondition()));
        } else if (rel instanceof Join join) {
            return new JoinTranslator(this).join(join);
        } else if (rel instanceof Correlate correlate) {
            return new JoinTranslator(this).correlate(correlate);
        } else if (rel instanceof Aggregate aggregate) {
            return AggregateTranslator.translate(aggregate, relation(aggregate.getInput()), ids);
        } else if (rel instanceof Sort sort) {
            return sort(sort);
        } else if (rel instanceof SetOp operation) {
            List<Projection> inputs = operation.getInputs().stream()
                    .map(input -> branch(input, rel))
                    .toList();
            return new SetOperationTranslator(ids).translate(operation, inputs);
        } else if (rel instanceof Values values) {
            return values(values);
        } else if (rel instanceof Series series) {
            return series(series);
        } else if (rel instanceof CommonTable table) {
            return commonTable(table);
        } else if (rel instanceof Recursion recursion) {
            return Projection.of(new RecursionNode(
                    recursion.tableId(),
                    branch(recursion.getLeft(), rel),
                    branch(recursion.getRight(), rel),
                    recursion.distinct(),
                    newColumns(rel)));
        } else if (rel instanceof WorkTable table) {
            return Projection.of(new WorkTableNode(table.tableId(), newColumns(rel)));
        }
        throw AsterismException.unsupported("the relational operator " + rel.getRelTypeName());
    }

    private LogicalPlan scan(TableScan scan) {
        List<Column> columns = newColumns(scan);
        AttachedTable attached = scan.getTable().unwrap(AttachedTable.class);
        if (attached != null) {
            return new AttachedScanNode(
                    attached,
                    IntStream.range(0, columns.size())
                            .mapToObj(i -> new Definition<>(
                                    columns.get(i), attached.columns().get(i)))
                            .toList());
        }
        FileRelation files = scan.getTable().unwrap(FileRelation.class);
        if (files != null) {
            return new FileScanNode(
                    files,
                    IntStream.range(0, columns.size())
                            .mapToObj(i -> new Definition<>(columns.get(i), i))
                            .toList());
        }
        StoredTable table = scan.getTable().unwrap(StoredTable.class);
        if (table == null) {
            return new ExternalScanNode(
                    scan.getTable().unwrapOrThrow(SystemTable.class).source(), columns);
        }
        return new ScanNode(
                table,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> new Definition<>(
                                columns.get(i), table.definition().columns().get(i)))
                        .toList());
    }

    private Projection project(Project project) {
        Projection input = relation(project.getInput());
        bind(project.getVariablesSet(), input.fields());
        RowScope scope = new RowScope(this, input.fields(), List.of(input.plan()));
        List<Expression> fields = scope.translator().expressions(project.getProjects());
        return ids.materialize(new Projection(scope.input(0), fields), field -> !Terms.isCopyable(field));
    }

    /** Applies the plain conjuncts first, so that subqueries are joined only to the rows that pass them. */
    LogicalPlan filter(Projection input, RexNode condition) {
        List<RexNode> conjuncts = RexUtil.flattenAnd(List.of(condition));
        RowScope plain = new RowScope(this, input.fields(), List.of(input.plan()));
        List<Expression> conditions = plain.translator()
                .expressions(conjuncts.stream()
                        .filter(conjunct -> !hasSubquery(conjunct))
                        .toList());
        LogicalPlan filtered = FilterNode.of(plain.input(0), Conditions.split(Terms.and(conditions)));
        RowScope scope = new RowScope(this, input.fields(), List.of(filtered));
        conjuncts.stream().filter(RelationTranslator::hasSubquery).forEach(scope::filter);
        return scope.input(0);
    }

    static boolean hasSubquery(RexNode node) {
        return node instanceof RexSubQuery
                || (node instanceof RexCall call
                        && call.getOperands().stream().anyMatch(RelationTranslator::hasSubquery));
    }

    /** Under a limit, only the keys are computed for every row. */
    private Projection sort(Sort sort) {
        Projection input = relation(sort.getInput());
        List<Expression> keys =
                sort.getCollation().getKeys().stream().map(input.fields()::get).toList();
        Projection rows = ids.materialize(
                input, field -> !(field instanceof Expression.Leaf) && (sort.fetch == null || keys.contains(field)));
        List<Ordering> order = AggregateTranslator.order(sort.getCollation(), rows.fields());
        return rows.withPlan(new SortNode(rows.plan(), order, rowCount(sort.offset), rowCount(sort.fetch)));
    }

    private static @Nullable Expression rowCount(@Nullable RexNode count) {
        return count == null ? null : ExpressionTranslator.cast(ExpressionTranslator.translate(count), DataType.BIGINT);
    }

    private Projection values(Values values) {
        List<DataType> types = TypeMapping.fieldTypes(values.getRowType());
        List<List<Expression>> rows = values.getTuples().stream()
                .map(row -> ExpressionTranslator.castEach(
                        row.stream().map(ExpressionTranslator::translate).toList(), types))
                .toList();
        return rows.size() == 1
                ? new Projection(ValuesNode.UNIT, rows.get(0))
                : Projection.of(new ValuesNode(ids.create(types), rows));
    }

    private Projection series(Series series) {
        Projection input = relation(series.getInput());
        List<Expression> bounds =
                input.fields().subList(series.startField(), input.fields().size());
        Column value = ids.create(bounds.get(0).type());
        return new Projection(
                new SeriesNode(input.plan(), bounds.get(0), bounds.get(1), bounds.get(2), value),
                Columns.concat(input.fields(), List.of(value)));
    }

    /** Every use is a copy of one translation: of the query itself, or of a scan of its shared rows. */
    private Projection commonTable(CommonTable table) {
        Projection rows = commonTables.get(table.tableId());
        if (rows == null) {
            rows = relation(table.getInput());
            if (table.mustShare() || isCostly(rows.plan())) {
                rows = share(rows);
            }
            commonTables.put(table.tableId(), rows);
        }
        return ids.copy(rows);
    }

    /** Scans and joins are better repeated, since each use then reads only what it needs and orders its own joins. */
    private boolean isCostly(LogicalPlan plan) {
        return !optionalRules
                || Plans.size(plan) > LARGEST_REPEATED_PLAN
                || Plans.anyNode(
                        plan,
                        node -> node instanceof AggregateNode
                                || node instanceof WindowNode
                                || node instanceof SortNode
                                || node instanceof RecursionNode);
    }

    private Projection share(Projection rows) {
        Projection stored = ids.materialize(rows, field -> !(field instanceof Column));
        List<Definition<Column>> columns = stored.fields().stream()
                .map(field -> new Definition<>(ids.create(field.type()), (Column) field))
                .toList();
        return Projection.of(new SharedScanNode(shared.add(stored.plan()), columns));
    }

    private Projection branch(RelNode input, RelNode parent) {
        Projection rows = relation(input);
        return new Projection(
                rows.plan(), ExpressionTranslator.castEach(rows.fields(), TypeMapping.fieldTypes(parent.getRowType())));
    }

    private List<Column> newColumns(RelNode rel) {
        return ids.create(TypeMapping.fieldTypes(rel.getRowType()));
    }

    /** Says which row the subqueries about to be translated mean by these variables. */
    void bind(Set<CorrelationId> variables, List<Expression> row) {
        variables.forEach(variable -> outerRows.put(variable, row));
    }

    List<Expression> outerRow(CorrelationId variable) {
        return Objects.requireNonNull(outerRows.get(variable), variable::getName);
    }

    DependentJoins dependentJoins(LogicalPlan outer) {
        return new DependentJoins(outer, ids, shared, optionalRules);
    }

    ColumnIds ids() {
        return ids;
    }
}
