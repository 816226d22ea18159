package dev.asterism.calcite;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinInfo;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.mapping.Mappings;
import org.jspecify.annotations.Nullable;

/** The rules that move Calcite's logical nodes into one database, wholly or in part. */
final class PushDownRules {
    private static final Set<SqlKind> CAN_FAIL = EnumSet.of(
            SqlKind.PLUS,
            SqlKind.MINUS,
            SqlKind.TIMES,
            SqlKind.DIVIDE,
            SqlKind.MOD,
            SqlKind.MINUS_PREFIX,
            SqlKind.CHECKED_PLUS,
            SqlKind.CHECKED_MINUS,
            SqlKind.CHECKED_TIMES,
            SqlKind.CHECKED_DIVIDE,
            SqlKind.CHECKED_MINUS_PREFIX);

    private final AsterismConvention convention;
    private final List<ConverterRule> conversions;

    /** A rule that offers one other form of a node, or none. */
    private static final class Rule<T extends RelNode> extends ConverterRule {
        private final Class<T> operand;
        private final Function<T, @Nullable RelNode> conversion;

        Rule(Config config, Class<T> operand, Function<T, @Nullable RelNode> conversion) {
            super(config);
            this.operand = operand;
            this.conversion = conversion;
        }

        @Override
        public @Nullable RelNode convert(RelNode node) {
            return conversion.apply(operand.cast(node));
        }
    }

    /** The terms of a conjunction that Asterism can test, and those that must stay in Calcite. */
    private record Split(RexNode pushed, RexNode kept) {
        /** A term that can fail never moves ahead of one that stays, which may be its guard. */
        static Split of(RelNode node, RexNode condition) {
            List<RexNode> pushed = new ArrayList<>();
            List<RexNode> kept = new ArrayList<>();
            for (RexNode term : RelOptUtil.conjunctions(condition)) {
                boolean moves = Scalars.onTrial(node).write(term).isPresent() && (kept.isEmpty() || !canFail(term));
                (moves ? pushed : kept).add(term);
            }
            RexBuilder builder = node.getCluster().getRexBuilder();
            return new Split(RexUtil.composeConjunction(builder, pushed), RexUtil.composeConjunction(builder, kept));
        }

        /** The node that tests the pushed terms, under a filter for the others. */
        @Nullable
        RelNode over(Function<RexNode, RelNode> below) {
            if (kept.isAlwaysTrue()) {
                return below.apply(pushed);
            }
            return pushed.isAlwaysTrue() ? null : LogicalFilter.create(below.apply(pushed), kept);
        }

        private static boolean canFail(RexNode node) {
            return node instanceof RexCall call
                    && (call.isA(CAN_FAIL) || call.operands.stream().anyMatch(Split::canFail));
        }
    }

    PushDownRules(AsterismConvention convention) {
        this.convention = convention;
        conversions = List.of(
                rule(LogicalFilter.class, this::filter),
                rule(LogicalProject.class, this::project),
                rule(LogicalJoin.class, this::join),
                rule(LogicalAggregate.class, this::aggregate),
                rule(LogicalSort.class, this::sort),
                rule(LogicalValues.class, this::values));
    }

    void addTo(RelOptPlanner planner) {
        conversions.forEach(planner::addRule);
        planner.addRule(new SettleRule(LogicalJoin.class, convention, this));
        planner.addRule(new SettleRule(LogicalFilter.class, convention, this));
        planner.addRule(rule(RelNode.class, convention, EnumerableConvention.INSTANCE, AsterismToEnumerable::over));
    }

    /** A node's twin in the database; null if any part of it must stay in Calcite. */
    @Nullable
    RelNode pushWhole(RelNode node) {
        if (node instanceof LogicalJoin join) {
            RexNode condition = join.getCondition();
            return isPlain(join) && Scalars.onTrial(join).write(condition).isPresent() ? joinOn(join, condition) : null;
        }
        return conversions.stream()
                .filter(rule -> rule.getOperand().matches(node))
                .map(rule -> rule.convert(node))
                .filter(AsterismRel.class::isInstance)
                .findFirst()
                .orElse(null);
    }

    private RelNode joinOn(Join join, RexNode condition) {
        return new AsterismJoin(
                traits(join), inside(join.getLeft()), inside(join.getRight()), condition, join.getJoinType());
    }

    static boolean hasKeys(Join join, RexNode condition) {
        return !JoinInfo.of(join.getLeft(), join.getRight(), condition).leftKeys.isEmpty();
    }

    @Nullable
    RelNode filter(LogicalFilter filter) {
        if (!filter.getVariablesSet().isEmpty()) {
            return null;
        }
        return Split.of(filter, filter.getCondition())
                .over(condition -> new AsterismFilter(traits(filter), inside(filter.getInput()), condition));
    }

    /** A projection that must stay in Calcite still fetches only the columns that it reads. */
    private @Nullable RelNode project(LogicalProject project) {
        if (!project.getVariablesSet().isEmpty()) {
            return null;
        }
        RelNode input = project.getInput();
        if (Scalars.onTrial(project).write(project.getProjects()).isPresent()) {
            return new AsterismProject(traits(project), inside(input), project.getProjects(), project.getRowType());
        }
        List<Integer> used =
                RelOptUtil.InputFinder.bits(project.getProjects(), null).asList();
        int width = input.getRowType().getFieldCount();
        if (used.size() == width || !project.getTraitSet().equalsSansConvention(traits(project))) {
            return null;
        }
        List<RexNode> columns = used.stream()
                .<RexNode>map(column -> RexInputRef.of(column, input.getRowType()))
                .toList();
        RelDataType rowType = RexUtil.createStructType(project.getCluster().getTypeFactory(), columns);
        return LogicalProject.create(
                new AsterismProject(traits(project), inside(input), columns, rowType),
                List.of(),
                RexUtil.apply(Mappings.target(used, width), project.getProjects()),
                project.getRowType(),
                Set.of());
    }

    /** Only {@link SettleRule} pushes a join without keys, since Calcite might otherwise fetch a whole product to filter it. */
    private @Nullable RelNode join(LogicalJoin join) {
        Split split = Split.of(join, join.getCondition());
        boolean divisible =
                join.getJoinType() == JoinRelType.INNER || split.kept().isAlwaysTrue();
        return isPlain(join) && divisible && hasKeys(join, split.pushed())
                ? split.over(condition -> joinOn(join, condition))
                : null;
    }

    private static boolean isPlain(Join join) {
        return join.getVariablesSet().isEmpty() && AsterismJoin.KINDS.contains(join.getJoinType());
    }

    private @Nullable RelNode aggregate(LogicalAggregate node) {
        return AsterismAggregate.outputs(node, Scalars.ANY_INPUT).isEmpty()
                ? null
                : new AsterismAggregate(
                        traits(node),
                        inside(node.getInput()),
                        node.getGroupSet(),
                        node.getGroupSets(),
                        node.getAggCallList());
    }

    private @Nullable RelNode sort(LogicalSort sort) {
        return AsterismSort.clauses(sort, Scalars.ANY_INPUT).isEmpty()
                ? null
                : new AsterismSort(
                        traits(sort).replace(sort.getCollation()),
                        inside(sort.getInput()),
                        sort.getCollation(),
                        sort.offset,
                        sort.fetch);
    }

    private @Nullable RelNode values(LogicalValues values) {
        return Values.isEmpty(values)
                        || values.getRowType().getFieldCount() == 0
                        || AsterismValues.rows(values).isEmpty()
                ? null
                : new AsterismValues(traits(values), values);
    }

    /** Our convention, and no order. */
    private RelTraitSet traits(RelNode node) {
        return node.getCluster().traitSetOf(convention);
    }

    /** The same input, to be run by the database. */
    RelNode inside(RelNode input) {
        return RelOptRule.convert(input, traits(input));
    }

    private <T extends RelNode> ConverterRule rule(Class<T> operand, Function<T, @Nullable RelNode> conversion) {
        return rule(operand, Convention.NONE, convention, conversion);
    }

    private static <T extends RelNode> ConverterRule rule(
            Class<T> operand, Convention from, Convention to, Function<T, @Nullable RelNode> conversion) {
        ConverterRule.Config config = ConverterRule.Config.INSTANCE.withConversion(
                operand, from, to, "Asterism" + operand.getSimpleName() + "Rule");
        return new Rule<>(config, operand, conversion);
    }
}
