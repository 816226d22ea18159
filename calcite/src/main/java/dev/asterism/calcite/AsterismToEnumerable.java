package dev.asterism.calcite;

import java.util.List;
import java.util.Objects;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.linq4j.tree.Blocks;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.convert.ConverterImpl;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.sql.SqlExplainLevel;

/** Runs the tree below it as one query, and hands the rows to Calcite. */
final class AsterismToEnumerable extends ConverterImpl implements EnumerableRel {
    private static final double COST_OF_SIZE = 0.01;

    private AsterismToEnumerable(RelTraitSet traits, RelNode input) {
        super(input.getCluster(), ConventionTraitDef.INSTANCE, traits, input);
    }

    static RelNode over(RelNode input) {
        return new AsterismToEnumerable(input.getTraitSet().replace(EnumerableConvention.INSTANCE), input);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new AsterismToEnumerable(traits, sole(inputs));
    }

    /**
     * Fewer rows and columns cost less, but all cost less than one row's work in Calcite. Its guesses at the size of joins are
     * far too high, and must not keep a join from being pushed down.
     */
    @Override
    public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
        double size =
                Math.log1p(metadata.getRowCount(this)) + Math.log1p(getRowType().getFieldCount());
        return planner.getCostFactory().makeCost(COST_OF_SIZE * size, 0, 0);
    }

    /** A finished plan also shows the SQL, and how Asterism will run it. */
    @Override
    public RelWriter explainTerms(RelWriter writer) {
        super.explainTerms(writer);
        if (writer.getDetailLevel() == SqlExplainLevel.DIGEST_ATTRIBUTES || !isFinished(input)) {
            return writer;
        }
        PushedQuery query = query(Integer.MAX_VALUE);
        return writer.item("sql", query.sql().text()).item("plan", query.explain());
    }

    @Override
    public Result implement(EnumerableRelImplementor implementor, Prefer preference) {
        PhysType rowForm = PhysTypeImpl.of(implementor.getTypeFactory(), getRowType(), JavaRowFormat.ARRAY);
        Expression query = implementor.stash(query(AddedCasts.placesKept(getCluster())), Bindable.class);
        return implementor.result(rowForm, Blocks.toFunctionBlock(Expressions.call(query, "bind", DataContext.ROOT)));
    }

    private PushedQuery query(int placesKept) {
        Database database = ((AsterismConvention) Objects.requireNonNull(input.getConvention())).database();
        Sql sql = ((AsterismRel) input).select(new Select.Aliases()).sql();
        return new PushedQuery(database, sql, RelOptUtil.getFieldTypeList(getRowType()), placesKept);
    }

    /** While Calcite plans, an input is a set of candidates. */
    private static boolean isFinished(RelNode node) {
        return node instanceof AsterismRel && node.getInputs().stream().allMatch(AsterismToEnumerable::isFinished);
    }
}
