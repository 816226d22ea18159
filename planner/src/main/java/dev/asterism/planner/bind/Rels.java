package dev.asterism.planner.bind;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.asterism.planner.type.AsterismRexBuilder;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Builds relations exactly as asked. Calcite's {@code RelBuilder} would simplify them by rules that are not ours. */
final class Rels {
    private final AsterismRexBuilder builder;
    private final RelOptCluster cluster;

    Rels(AsterismRexBuilder builder) {
        this.builder = builder;
        this.cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), builder);
    }

    RelOptCluster cluster() {
        return cluster;
    }

    RexBuilder builder() {
        return builder;
    }

    RelDataTypeFactory types() {
        return builder.getTypeFactory();
    }

    RexCorrelVariable newVariable(RelNode over) {
        return (RexCorrelVariable) builder.makeCorrel(over.getRowType(), cluster.createCorrel());
    }

    RelNode scan(RelOptTable table) {
        return new LogicalTableScan(cluster, cluster.traitSet(), List.of(), table);
    }

    /** One row with no fields. */
    RelNode oneRow() {
        return values(types().builder().build(), ImmutableList.of(ImmutableList.of()));
    }

    RelNode values(RelDataType rowType, ImmutableList<ImmutableList<RexLiteral>> rows) {
        return new LogicalValues(cluster, cluster.traitSet(), rowType, rows);
    }

    /** Rows of expressions that read no field. Each column has one type throughout. */
    RelNode rows(List<List<RexNode>> rows) {
        if (!rows.stream().flatMap(List::stream).allMatch(RexLiteral.class::isInstance)) {
            RelNode oneRow = oneRow();
            return unionAll(
                    rows.stream().map(row -> project(oneRow, row, Set.of())).toList());
        }
        List<RelDataType> fieldTypes = IntStream.range(0, rows.get(0).size())
                .mapToObj(i -> types().createTypeWithNullability(
                                rows.get(0).get(i).getType(),
                                rows.stream()
                                        .anyMatch(row -> row.get(i).getType().isNullable())))
                .toList();
        return values(
                rowType(fieldTypes),
                rows.stream()
                        .map(row -> row.stream().map(RexLiteral.class::cast).collect(ImmutableList.toImmutableList()))
                        .collect(ImmutableList.toImmutableList()));
    }

    RelNode filter(RelNode input, RexNode condition, Set<CorrelationId> variables) {
        return new LogicalFilter(cluster, cluster.traitSet(), input, condition, ImmutableSet.copyOf(variables));
    }

    RelNode project(RelNode input, List<? extends RexNode> expressions, Set<CorrelationId> variables) {
        RelDataType rowType = rowType(expressions.stream().map(RexNode::getType).toList());
        return new LogicalProject(cluster, cluster.traitSet(), List.of(), input, expressions, rowType, variables);
    }

    /** The input's fields, then more. */
    RelNode extend(RelNode input, List<? extends RexNode> more, Set<CorrelationId> variables) {
        return project(
                input,
                Stream.<RexNode>concat(fields(input).stream(), more.stream()).toList(),
                variables);
    }

    /** The input's first fields. */
    RelNode first(RelNode input, int count) {
        return count == input.getRowType().getFieldCount()
                ? input
                : project(input, fields(input).subList(0, count), Set.of());
    }

    Join join(RelNode left, RelNode right, JoinRelType type, RexNode condition, Set<CorrelationId> variables) {
        return LogicalJoin.create(left, right, List.of(), condition, variables, type);
    }

    RelNode aggregate(RelNode input, int keyCount, @Nullable List<ImmutableBitSet> sets, List<AggregateCall> calls) {
        return LogicalAggregate.create(input, List.of(), ImmutableBitSet.range(keyCount), sets, calls);
    }

    RelNode unionAll(List<RelNode> inputs) {
        return inputs.size() == 1 ? inputs.get(0) : LogicalUnion.create(inputs, true);
    }

    RelNode sort(RelNode input, List<RelFieldCollation> keys, @Nullable RexNode offset, @Nullable RexNode limit) {
        return keys.isEmpty() && offset == null && limit == null
                ? input
                : LogicalSort.create(input, RelCollations.of(keys), offset, limit);
    }

    RelDataType rowType(List<RelDataType> fieldTypes) {
        return types().createStructType(
                        fieldTypes,
                        IntStream.range(0, fieldTypes.size())
                                .mapToObj(i -> "f" + i)
                                .toList());
    }

    static List<RexNode> fields(RelNode rel) {
        return rel.getRowType().getFieldList().stream()
                .<RexNode>map(field -> new RexInputRef(field.getIndex(), field.getType()))
                .toList();
    }
}
