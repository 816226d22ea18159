package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.Names;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Sample;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.type.DataType;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Binds {@code TABLESAMPLE} as a filter on a hash of each row's position in its table. */
final class SampleBinder {
    /** {@code SYSTEM} keeps or drops this many neighbouring rows together. */
    private static final long RUN_ROWS = 1024;

    private final Binding binding;
    private final Environment environment;
    private final Sample sample;

    SampleBinder(Binding binding, Environment environment, Sample sample) {
        this.environment = environment;
        this.binding = binding;
        this.sample = sample;
    }

    FromItem bind(FromItem table) {
        PlanBuilder plans = binding.plans();
        Column position = plans.ids.create(DataType.BIGINT);
        PlanNode rows = withPosition(table.plan(), table, position);
        Expression unit =
                sample.picksRuns ? new Call("/", List.of(position, Terms.bigint(RUN_ROWS)), DataType.BIGINT) : position;
        // Without a seed, the column's id keeps two samples of one statement apart.
        Expression seed = sample.seed != null
                ? number(sample.seed)
                : new Call("fresh_seed", List.of(Terms.bigint(position.channel())), DataType.DOUBLE);
        Expression kept = new Call("in_sample", List.of(unit, number(sample.percentage), seed), DataType.BOOLEAN);
        return table.over(new FilterNode(rows, List.of(kept)));
    }

    /** A row policy may have put nodes above the table's scan. */
    private PlanNode withPosition(PlanNode plan, FromItem table, Column position) {
        if (plan instanceof ScanNode scan && isTable(table, scan)) {
            return PseudoColumns.add(scan, ScanExec.ScanColumn.POSITION, position);
        }
        if (plan.inputs().isEmpty()) {
            throw Problems.unsupported("TABLESAMPLE of anything but a stored table", sample);
        }
        return plan.withInput(withPosition(plan.input(), table, position));
    }

    private boolean isTable(FromItem table, ScanNode scan) {
        BoundQuery.Source source =
                table.fields().isEmpty() ? null : table.fields().get(0).source();
        return Trees.withoutAlias(sample.table()) instanceof SqlIdentifier name
                && !(name.isSimple() && environment.find(name.getSimple()).isPresent())
                && Names.same(Names.last(name), scan.table.fullName().name())
                && source != null
                && source.relation().equals(scan.table.fullName());
    }

    private Expression number(SqlNode argument) {
        Expression value = ConstantBinder.bind(binding, argument, "TABLESAMPLE");
        return binding.plans()
                .finish(binding.coercions().require(value, DataType.DOUBLE, "the argument of TABLESAMPLE", argument));
    }
}
