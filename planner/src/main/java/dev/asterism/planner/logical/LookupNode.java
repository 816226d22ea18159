package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a stored table that pass some conditions, found through an index by constant keys. */
public final class LookupNode extends PlanNode {
    public final ScanNode scan;

    /** All of them, which no longer change. */
    public final List<Expression> conditions;

    public final Search search;

    public LookupNode(ScanNode scan, List<Expression> conditions, Search search) {
        super(scan.getCluster());
        this.scan = scan;
        this.conditions = conditions;
        this.search = search;
    }

    /**
     * How the index is searched.
     *
     * @param keys the index's leading columns: those of a prefix, then the one with bounds, if any
     * @param residual the conditions that the keys do not settle
     * @param rows how many rows the keys are expected to name
     */
    public record Search(
            KeyDefinition index,
            List<Column> keys,
            List<List<Expression>> prefixes,
            @Nullable Expression low,
            @Nullable Expression high,
            List<Expression> residual,
            double rows,
            boolean forced) {}

    @Override
    public List<Column> output() {
        return scan.output();
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new LookupNode(
                (ScanNode) scan.rebuild(List.of(), substitution),
                substitution.read(conditions),
                new Search(
                        search.index,
                        substitution.define(search.keys),
                        search.prefixes,
                        search.low,
                        search.high,
                        substitution.read(search.residual),
                        search.rows,
                        search.forced));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
